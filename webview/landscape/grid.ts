// Reads a square grid, indexed [beta][alpha], by places on the floor of a plot.
import { range } from '../../src/core/lists.js';

/** Alpha and beta, each from -1 to 1. */
export type Place = readonly [x: number, y: number];
export type Grid = readonly (readonly number[])[];

export function placeOf(grid: Grid, row: number, column: number): Place {
  const last = grid.length - 1;
  return [(2 * column) / last - 1, (2 * row) / last - 1];
}

export function placesOf(grid: Grid): Place[] {
  return grid.flatMap((values, row) => values.map((_, column) => placeOf(grid, row, column)));
}

/** The row and column of the nearest point. */
export function nearest(grid: Grid, [x, y]: Place): [row: number, column: number] {
  const last = grid.length - 1;
  const index = (at: number) => Math.min(last, Math.max(0, Math.round(((at + 1) * last) / 2)));
  return [index(y), index(x)];
}

/** Bilinear between the points. */
export function valueAt(grid: Grid, place: Place): number {
  const last = grid.length - 1;
  const [x, y] = place.map((at) => Math.min(last, Math.max(0, ((at + 1) * last) / 2))) as [number, number];
  const [column, row] = [Math.min(last - 1, Math.floor(x)), Math.min(last - 1, Math.floor(y))];
  const along = (values: readonly number[]) =>
    values[column]! + (x - column) * (values[column + 1]! - values[column]!);
  const below = along(grid[row]!);
  return below + (y - row) * (along(grid[row + 1]!) - below);
}

export interface Cell {
  /** In turn around it, from the one with the least alpha and beta. */
  corners: Place[];
  /** The lines across it along which the margin is 0, so that the answer changes. */
  border: [Place, Place][];
}

export function cellsOf(margins: Grid): Cell[] {
  const starts = range(margins.length - 1);
  return starts.flatMap((row) =>
    starts.map((column) => {
      const around = [
        [row, column],
        [row, column + 1],
        [row + 1, column + 1],
        [row + 1, column],
      ] as const;
      const corners = around.map(([i, j]) => placeOf(margins, i, j));
      const values = around.map(([i, j]) => margins[i]![j]!);
      const crossings = corners.flatMap(([x, y], i): Place[] => {
        const [from, to, [toX, toY]] = [values[i]!, values[(i + 1) % 4]!, corners[(i + 1) % 4]!];
        const share = from / (from - to);
        return from < 0 === to < 0 ? [] : [[x + share * (toX - x), y + share * (toY - y)]];
      });
      const border = range(crossings.length / 2).map((i): [Place, Place] => [
        crossings[2 * i]!,
        crossings[2 * i + 1]!,
      ]);
      return { corners, border };
    }),
  );
}

/** What a surface and its contours both draw. */
export interface Terrain {
  /** Absent while they are being computed. */
  losses?: Grid;
  /** Only the raw model has an answer that can change. */
  margins?: Grid;
  /** The largest alpha and beta. */
  extent: number;
}

export const AXIS_TITLES = { alpha: 'gradient sign α', beta: 'random sign β' };

export function flippedPlaces(margins: Grid = []): Place[] {
  const values = margins.flat();
  return placesOf(margins).filter((_, i) => values[i]! < 0);
}
