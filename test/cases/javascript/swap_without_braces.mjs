// An else joins the nearest open if, and !(a < b) differs from a >= b for NaN.
function target(a, b) {
  let plain = '';
  if (a < b) plain += 'less';
  else plain += 'not less';
  if (a) { plain += ', a'; }else{ plain += ', no a'; }
  if (b) plain += ', b'
  else for (const c of 'xy') if (a) plain += c
  return plain;
}

console.log([target(1, 2), target(NaN, 2), target(1, 0)].join(' | '));
