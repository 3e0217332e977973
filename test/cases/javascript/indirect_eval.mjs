// An eval that is not called directly sees only globals. One in parentheses is still direct.
globalThis.depth = 40;

function direct(depth) {
  return (eval)("depth");
}

function target(depth) {
  const plain = depth + 1;
  return [(0, eval)("depth"), plain, direct(2)].join();
}

console.log(target(1));
