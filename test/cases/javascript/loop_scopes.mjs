// A loop's variable hides an outer one only in the loop, and its body can hide the step's variables.
const i = 'outer';

function target(count) {
  let plain = ''
  const stride = 1
  for (let i = 0; i < count; i++) {
    plain += `${i}
    `
  }
  for (let at = 0; at < count; at += stride) {
    const stride = 2
    plain += at * stride
  }
  for (let [a, b] = [0, 1]; a < 5; [a, b] = [b, a + b]) {
    plain += a
  }
  rows: for (let row = 0; row < 2; row++) {
    for (let column = 0; ; column++) {
      if (column > row) continue rows
      plain += column // the last line
    }
  }
  return JSON.stringify(plain + i)
}

console.log(target(2));
