/** The lengths of the start and of the end that two texts share. They do not overlap. */
export function sharedEnds(a: string, b: string): [head: number, tail: number] {
  const shortest = Math.min(a.length, b.length);
  const head = longestRun(shortest, (from, to) => a.slice(from, to) === b.slice(from, to));
  const fromEnd = (text: string, from: number, to: number) =>
    text.slice(text.length - to, text.length - from);
  return [head, longestRun(shortest - head, (from, to) => fromEnd(a, from, to) === fromEnd(b, from, to))];
}

/** Bisects, since comparing slices is many times quicker than a loop over characters. */
function longestRun(most: number, agree: (from: number, to: number) => boolean): number {
  let run = 0;
  while (run < most) {
    const middle = Math.ceil((run + most) / 2);
    if (agree(run, middle)) run = middle;
    else most = middle - 1;
  }
  return run;
}
