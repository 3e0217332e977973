import { signed } from '../words.js';
import type { Point } from './camera.js';
import { AXIS_TITLES } from './grid.js';
import type { Pen } from './pen.js';
import type { LossScale } from './scale.js';

// Half-transparent greys suit light and dark themes alike.
const WALL = '#8080800f';
const GRID = '#80808040';
const AXIS = '#808080';

type Edge = (along: number, side: number, z: number) => Point;
const onAlpha: Edge = (x, y, z) => [x, y, z];
const onBeta: Edge = (y, x, z) => [x, y, z];

/** The floor and the two walls that are farthest at this angle. It returns a function that draws the labels. */
export function drawAxes(pen: Pen, extent: number, scale: LossScale): () => void {
  const farSide = (on: Edge) => (pen.camera(on(0, 1, 0)).depth > 0 ? 1 : -1);
  pen.polygon([onAlpha(-1, -1, 0), onAlpha(1, -1, 0), onAlpha(1, 1, 0), onAlpha(-1, 1, 0)], WALL, GRID);
  for (const on of [onAlpha, onBeta]) {
    const far = farSide(on);
    pen.polygon([on(-1, far, 0), on(1, far, 0), on(1, far, 1), on(-1, far, 1)], WALL, GRID);
    for (const at of [-0.5, 0, 0.5]) pen.line([on(at, -far, 0), on(at, far, 0), on(at, far, 1)], GRID, 0.75);
    for (const { loss } of scale.ticks)
      pen.line(
        [-1, 1].map((at) => on(at, far, scale.height(loss))),
        GRID,
        0.75,
      );
    pen.line([on(-1, -far, 0), on(1, -far, 0)], AXIS);
  }
  // The walls' two outer ends are the corners between the nearest and the farthest.
  const [farX, farY] = [farSide(onBeta), farSide(onAlpha)];
  const side = pen.camera([farX, -farY, 0]).x < pen.camera([-farX, farY, 0]).x ? 1 : -1;
  const upright = (z: number): Point => [side * farX, -side * farY, z];
  pen.line([upright(0), upright(1)], AXIS);

  return () => {
    for (const { loss, label } of scale.ticks)
      pen.label(label, upright(scale.height(loss)), { dx: -6, dy: -3, align: 'right' });
    pen.label('loss', upright(1), { dx: -6, dy: -17, align: 'right' });
    labelEdge(pen, (at) => onAlpha(at, -farY, 0), AXIS_TITLES.alpha, extent);
    labelEdge(pen, (at) => onBeta(at, -farX, 0), AXIS_TITLES.beta, extent);
  };
}

/** Writes along the outside of one of the floor's near edges. */
function labelEdge(pen: Pen, on: (at: number) => Point, title: string, extent: number): void {
  const [from, to] = [pen.camera(on(-1)), pen.camera(on(1))];
  const angle = Math.atan((to.y - from.y) / (to.x - from.x));
  const outwards = (by: number) => ({ dx: -by * Math.sin(angle), dy: by * Math.cos(angle) });
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  // Drawn in at the nearest corner, so that the two edges' labels do not meet there.
  const place = (at: number) => at * (1 - (at * (to.depth - from.depth) < 0 ? 32 : 8) / Math.max(64, length));
  for (const at of length > 90 ? [-1, 0, 1] : [-1, 1])
    pen.label(signed(at * extent), on(place(at)), { ...outwards(10), angle });
  pen.label(title, on(0), { ...outwards(24), angle });
}
