// true and false are types too: they pick members of unions, end control flow, and widen when inferred.
type Result = { ok: true; value: number } | { ok: false };

function hold<T>(value: T): { value: T } {
  return { value };
}

function half(number: number): Result {
  while (true) {
    if (number % 2 === 0) return { ok: true, value: number / 2 };
    else return { ok: false };
  }
}

function target(seed: number): string {
  const plain = half(seed);
  const flag = hold(false);
  let seen = false;
  if (plain.ok === true) {
    flag.value = true;
    seen = plain.value > 0;
  }
  return seen ? `even ${flag.value}` : 'odd';
}

console.log(target(2), target(3));
