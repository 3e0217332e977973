// Keeps what the report measures apart from what is trained on.
import { hash } from 'node:crypto';
import { codeFieldOf } from '../audit/inputs/data-set.js';
import type { Inputs, Unit } from '../audit/inputs/inputs.js';
import { linesOf } from '../audit/store/lines.js';
import { groupBy } from '../core/collections.js';
import type { Random } from '../core/random.js';

/** A record, or one function of a source file. */
export interface Entry {
  readonly inputs: Inputs;
  readonly unit: Unit;
  readonly id?: string;
  /** Shared by copies of a function, by the edited versions of it, and by the functions inside it. */
  readonly family: string;
}

const HELD_OUT_SHARE = 0.1;
/** With fewer files than this, functions are held out and not whole files. */
const FEWEST_FILES = 10;

export const familyOf = (source: string) => hash('sha256', source.replace(/\s+/g, ''), 'base64').slice(0, 16);

/** By line. An exported example belongs with its `original`. */
export async function familiesIn(dataSet: string, codeField?: string): Promise<Map<number, string>> {
  const families = new Map<number, string>();
  for await (const { place, bytes } of linesOf(dataSet)) {
    try {
      const record = JSON.parse(bytes.toString().trim()) as Record<string, unknown>;
      const code = [record.original, record[codeFieldOf(record, codeField)]].find(
        (value) => typeof value === 'string',
      );
      if (code !== undefined) families.set(place.line, familyOf(code));
    } catch {
      // It is named as skipped when it is read.
    }
  }
  return families;
}

/** The functions of one file are much alike, so they go together. */
export function aTenthOf(entries: readonly Entry[], random: Random): Entry[] {
  const files = new Set(entries.filter(({ unit }) => !unit.place).map(({ unit }) => unit));
  const byFile = files.size >= FEWEST_FILES;
  const groups = [
    ...groupBy(entries, ({ unit, family }) => (byFile && !unit.place ? unit : family)).values(),
  ];
  return random
    .shuffled(groups)
    .slice(0, Math.ceil(HELD_OUT_SHARE * groups.length))
    .flat();
}

export function apartFrom(heldOut: readonly Entry[], entries: readonly Entry[]): Entry[] {
  const families = new Set(heldOut.map(({ family }) => family));
  return entries.filter(({ family }) => !families.has(family));
}
