// Overloads have their own parameter names, and nothing may stand between them.
function target(value: string): string;
function target(value: number, digits: number): string;
function target(value: string | number, digits = 0): string {
  const plain = show(value);
  function show(item: string): string;
  function show(item: string | number): string;
  function show(item: string | number): string {
    return typeof item === 'number' ? item.toFixed(digits) : item;
  }
  return plain;
}

console.log(target('a'), target(1, 2));
