import type { Point } from './camera.js';
import type { Pen } from './pen.js';
import type { LossScale } from './scale.js';

// Half-transparent greys suit light and dark themes alike.
const WALL = '#8080800f';
const GRID = '#80808040';
const AXIS = '#808080';

/** Draws the floor, the two far walls and the labelled axes. Both directions run from `-extent` to `extent`. */
export function drawAxes(pen: Pen, extent: number, scale: LossScale): void {
  const left = (z: number): Point => [-1, 1, z];
  const far = (z: number): Point => [1, 1, z];
  const right = (z: number): Point => [1, -1, z];
  const near: Point = [-1, -1, 0];
  const onAlpha = (x: number, y = -1, z = 0): Point => [x, y, z];
  const onBeta = (y: number, x = -1, z = 0): Point => [x, y, z];

  pen.polygon([near, right(0), right(1), far(1), left(1), left(0)], WALL, GRID);
  for (const at of [-0.5, 0, 0.5, 1]) {
    for (const on of [onAlpha, onBeta]) pen.line([on(at), on(at, 1), on(at, 1, 1)], GRID, 0.75);
  }
  for (const { loss, label } of scale.ticks) {
    const z = scale.height(loss);
    pen.line([left(z), far(z), right(z)], GRID, 0.75);
    pen.label(label, left(z), { dx: -6, dy: -2, align: 'right' });
  }
  pen.line([left(1), left(0), near, right(0)], AXIS);

  for (const at of [-1, 0, 1]) {
    const label = String(Number((at * extent).toPrecision(2))).replace('-', '−');
    pen.label(label, onAlpha(at), { dx: 3, dy: 10, align: 'left' });
    pen.label(label, onBeta(at), { dx: -4, dy: 11, align: 'right' });
  }
  pen.label('gradient sign α', onAlpha(0), { dx: 20, dy: 26, angle: pen.slope(near, right(0)) });
  pen.label('Rademacher β', onBeta(0), { dx: -28, dy: 24, angle: pen.slope(left(0), near) });
  pen.label('loss', left(1), { dx: -6, dy: -20, align: 'right' });
}
