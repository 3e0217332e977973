// A var can be the same variable as a parameter, and can be assigned through a catch parameter of its name.
function target(size, read = () => size) {
  const plain = size + 1;
  var size = plain;
  try {
    throw 1;
  } catch (problem) {
    var problem = 2;
  }
  return [size, read(), problem, \u0070lain].join();
}

console.log(target(1));
