// Two exchanges side by side make neighbours of statements that were three apart.
function target(seed) {
  const plain = String(seed)
  const first = 1;
  const second = 2;
  [seed].forEach((value) => console.log(value));
  return [plain, first, second].join();
}

console.log(target(5));
