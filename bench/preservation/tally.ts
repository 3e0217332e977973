import { KINDS, type Kind } from '../../src/core/kinds.js';
import { sum } from '../../src/core/lists.js';
import type { Perturbed } from '../../src/transforms/index.js';

/** Counts the edits that were made, so that a pass with nothing edited shows. */
export class Tally {
  readonly byKind = new Map<Kind, number>();
  /** The validator's reasons for taking edits back. */
  readonly withheld: string[] = [];

  add({ edits, withheld = [] }: Perturbed): void {
    for (const { kind } of edits) this.byKind.set(kind, (this.byKind.get(kind) ?? 0) + 1);
    this.withheld.push(...withheld);
  }

  get edits(): number {
    return sum(this.byKind.values());
  }
}

/** One row for each tally, with a column for each kind that any of them holds. */
export function editsByKind(tallies: readonly { name: string; tally: Tally }[]) {
  const kinds = KINDS.filter((kind) => tallies.some(({ tally }) => tally.byKind.has(kind)));
  return tallies.map(({ name, tally }) => ({
    Edits: name,
    ...Object.fromEntries(kinds.map((kind) => [kind, tally.byKind.get(kind) ?? 0])),
  }));
}
