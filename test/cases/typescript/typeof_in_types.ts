// A type can name a variable through typeof, and can have parameters and labels that are not variables.
function target(start: { x: number }, end: typeof start): number {
  const plain = end.x - start.x;
  const size = 2;
  type Scale = (size: string, by: typeof plain) => typeof size;
  type Pair = [size: typeof size, start: typeof start.x];
  const table: { [size: string]: Pair } = { one: [size, plain] };
  const scale: Scale = (text, by) => text.repeat(by);
  return scale('ab', table.one[1]).length;
}

console.log(target({ x: 1 }, { x: 4 }));
