import { range } from '../../src/core/lists.js';
import type { Point } from './camera.js';
import { cellsOf, flippedPlaces, type Grid, type Place, valueAt } from './grid.js';
import type { Pen } from './pen.js';
import { colourAt, type LossScale, MARKS } from './scale.js';

const MESH = '#10102050';
/** A cell is shaded in this many parts each way, so that its colour follows its slope. */
const SHADES = 3;

export const lifter =
  (losses: Grid, scale: LossScale) =>
  (place: Place): Point => [...place, scale.height(valueAt(losses, place))];

/** Every crossing of the mesh is one value of the grid. */
export function drawSurface(pen: Pen, losses: Grid, scale: LossScale, margins?: Grid): void {
  const lift = lifter(losses, scale);
  const side = 2 / (losses.length - 1);
  const depthOf = ([x, y]: Place) => pen.camera([x, y, 0]).depth;
  // Each shape is filed under its nearest corner, and a mark under that of the nearest cell that it touches.
  const cellDepth = Math.abs(depthOf([side, 0])) + Math.abs(depthOf([0, side]));

  const cells = cellsOf(margins ?? losses).flatMap(({ corners, border }) => {
    const depth = Math.min(...corners.map(depthOf));
    const [left, bottom] = corners[0]!;
    const at = (i: number, j: number) => lift([left + (side * i) / SHADES, bottom + (side * j) / SHADES]);
    const fill = () => {
      for (const i of range(SHADES)) {
        for (const j of range(SHADES)) {
          const colour = colourAt(at(i + 0.5, j + 0.5)[2]);
          pen.polygon([at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j + 1)], colour, colour);
        }
      }
      pen.line([...corners, corners[0]!].map(lift), MESH, 0.75);
    };
    const lines = (margins ? border : []).map((ends) => ({
      depth: depth - 0.6 * cellDepth,
      draw: () => pen.line(ends.map(lift), MARKS.flipped, 2.5),
    }));
    return [{ depth, draw: fill }, ...lines];
  });
  const dots = flippedPlaces(margins).map((place) => ({
    depth: depthOf(place) - 1.01 * cellDepth,
    draw: () => pen.dot(lift(place), 1.7, MARKS.flipped, MARKS.dark),
  }));

  // From back to front, so that near cells hide far ones.
  for (const { draw } of [...cells, ...dots].sort((a, b) => b.depth - a.depth)) draw();
  pen.dot(lift([0, 0]), 4.5, MARKS.light, MARKS.dark);
}
