import type { Point } from './camera.js';
import type { Pen } from './pen.js';
import { colourAt, type LossScale } from './scale.js';

/** These sit on the palette, not on the page, so they are the same in every theme. */
export const MARKS = { original: '#ffffff', flipped: '#ff5d73', outline: '#1b1b2f' };
const MESH = '#10102055';

/** Draws a grid of losses, indexed `[beta][alpha]`. Every vertex is one value of the grid. */
export function drawSurface(pen: Pen, losses: number[][], scale: LossScale, flipped?: boolean[][]): void {
  const last = losses.length - 1;
  const vertex = (row: number, column: number): Point => [
    (2 * column) / last - 1,
    (2 * row) / last - 1,
    scale.height(losses[row]![column]!),
  ];

  const shapes: { depth: number; draw: () => void }[] = [];
  for (let row = 0; row <= last; row++) {
    for (let column = 0; column <= last; column++) {
      const point = vertex(row, column);
      if (row < last && column < last) {
        const corners = [
          point,
          vertex(row, column + 1),
          vertex(row + 1, column + 1),
          vertex(row + 1, column),
        ];
        const height = corners.reduce((sum, [, , z]) => sum + z, 0) / corners.length;
        shapes.push({
          depth: pen.camera(point).depth,
          draw: () => pen.polygon(corners, colourAt(height), MESH),
        });
      }
      if (flipped?.[row]?.[column]) {
        // A mark comes just after the nearest of the four cells that it touches.
        const { depth } = pen.camera([point[0] - 2.01 / last, point[1] - 2.01 / last, 0]);
        shapes.push({ depth, draw: () => pen.dot(point, 2.2, MARKS.flipped, MARKS.outline) });
      }
    }
  }
  // From back to front, so that near cells hide far ones.
  for (const { draw } of shapes.sort((a, b) => b.depth - a.depth)) draw();
  pen.dot(vertex(last / 2, last / 2), 4.5, MARKS.original, MARKS.outline);
}
