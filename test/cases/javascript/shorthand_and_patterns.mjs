// In a shorthand, one token is both a property's name and a variable.
function target({ width, height = width, ...rest }, [first, , third = first]) {
  const plain = width * height;
  let label, onDone;
  ({ label = 'none', onDone = () => plain } = rest);
  const __proto__ = null;
  const box = { plain, label, third, __proto__, [label]: height };
  return JSON.stringify(box) + onDone.name;
}

console.log(target({ width: 2 }, [7]));
