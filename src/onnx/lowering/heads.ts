// Moves between rows, [batch, length, heads × size], and heads, [batch, heads, length, size]. Some operators take either
// form, and lowering does not know ranks, so what serves those works on both.
import type { GraphBuilder } from '../builder.js';

export function toHeads(g: GraphBuilder, rows: string, count: number): string {
  return g.transpose(g.reshape(rows, 0, 0, count, -1), [0, 2, 1, 3]);
}

export function toRows(g: GraphBuilder, heads: string): string {
  return g.reshape(g.transpose(heads, [0, 2, 1, 3]), 0, 0, -1);
}

/** The size of each of `count` heads, in either form. */
export function headSize(g: GraphBuilder, x: string, count: number): string {
  return g.size(g.op('Reshape', [x, g.dims(0, g.size(x, -2), count, -1)]), -1);
}

/** Either form as [batch, heads, length, 1, size] or [batch, 1, length, heads, size], whichever moves nothing. */
export function unfolded(g: GraphBuilder, x: string, size: string): string {
  return g.op('Reshape', [x, g.dims(0, -1, g.size(x, -2), g.div(g.size(x, -1), size), size)]);
}

export function eitherToHeads(g: GraphBuilder, x: string, count: number): string {
  const ordered = g.transpose(unfolded(g, x, headSize(g, x, count)), [0, 1, 3, 2, 4]);
  return g.op('Reshape', [ordered, g.dims(0, count, g.size(x, -2), -1)]);
}

/** Brings `count` heads to the form that `like` has. */
export function toFormOf(g: GraphBuilder, heads: string, like: string, count: number): string {
  const perRow = g.div(g.size(like, -1), headSize(g, like, count));
  const split = g.op('Reshape', [heads, g.dims(0, -1, perRow, g.shape(heads, { start: -2 }))]);
  return g.op('Reshape', [g.transpose(split, [0, 1, 3, 2, 4]), g.dims(g.shape(like, { end: -1 }), -1)]);
}

/** Repeats each head of keys or values for the queries that share it. */
export function repeatedFor(g: GraphBuilder, heads: string, queries: string): string {
  const copies = g.op('Expand', [
    g.unsqueeze(heads, 2),
    g.dims(g.div(g.size(queries, 1), g.size(heads, 1)), 1, 1),
  ]);
  return g.op('Reshape', [copies, g.dims(0, -1, g.shape(heads, { start: -2 }))]);
}
