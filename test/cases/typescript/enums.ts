// An enum's members hide variables inside it, and its name is part of it.
function target(seed: number): string {
  const plain = seed + 1;
  const low = 100;
  const offset = 10;
  enum Level {
    low = 1,
    high = low + offset,
  }
  return [Level[plain], Level.high, low].join();
}

console.log(target(0));
