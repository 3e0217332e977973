// The compiler holds that nothing after a call that returns never can be reached.
function fail(reason: string): never {
  throw new Error(reason);
}

function target(limit: number): number {
  const plain = limit + 1;
  for (let i = 0; i < limit; i++) {
    fail('looped');
  }
  if (limit < 0) {
    limit = 0;
    fail('negative');
  }
  return plain + limit;
}

console.log(target(0));
