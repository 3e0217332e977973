// Even copying a variable or assigning a literal can throw, if the variable is not ready or is constant.
function target(step) {
  const plain = [];
  try {
    plain.push('first');
    const early = late;
  } catch (error) {
    plain.push(error.name);
  }
  const late = 1;
  switch (step) {
    case 0:
      let skipped = 0;
    default:
      console.log(plain.join());
      skipped = 2;
  }
}

for (const step of [0, 1]) {
  try {
    target(step);
  } catch (error) {
    console.log(error.name);
  }
}
