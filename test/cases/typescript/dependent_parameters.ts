// Parameters that take their types from a union of tuples narrow each other.
type Show = (...pair: ['count', number] | ['label', string]) => string;

const target: Show = (kind, value): string => {
  const plain = kind === 'count' ? value.toFixed(1) : value.toUpperCase();
  return plain;
};

console.log(target('count', 1), target('label', 'a'));
