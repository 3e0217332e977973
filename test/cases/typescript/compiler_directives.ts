// A directive covers the one line below it, and an underscore excuses an unused parameter.
function target(count: number, _unused?: string): string {
  let plain = '';
  // @ts-expect-error The value is of the wrong type.
  const label: string = 5;
  const suffix = '!';
  // @ts-expect-error So is the limit.
  for (let i = 0; i < String(count); i++) {
    plain += label;
  }
  return plain + suffix;
}

console.log(target(2));
