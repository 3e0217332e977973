// Each round of a for loop has its own copy of a let, and continue still runs the step.
function target(count) {
  const plain = [];
  for (let i = 0; i < count; i++) plain.push(() => i);
  for (let i = 0; i < count; i++) {
    if (i === 1) continue;
    plain.push(() => 'round');
  }
  for (var shared = 0; shared < count; shared++) {
    plain.push(() => shared);
  }
  return plain.map((read) => read()).join();
}

console.log(target(3));
