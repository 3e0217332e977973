// A predicate names a parameter, and the compiler infers one only for a test of the parameter itself.
function isText(value: unknown): value is string {
  return typeof value === 'string';
}

function isCount(value: unknown) {
  return typeof value === 'number';
}

function trust<T>(_value: unknown): asserts _value is T {}

interface Checks {
  present(value: unknown): asserts value;
}

function target(input: unknown, checks: Checks, other?: { size: number }): number {
  const plain = isText(input) ? input.length : isCount(input) ? input + 1 : 0;
  checks.present(other);
  trust<string>(input);
  return plain + other.size + String(input.length).length;
}

const checks = { present: () => undefined };
console.log(target('four', checks, { size: 1 }), target(2, checks, { size: 2 }));
