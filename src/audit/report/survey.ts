import { lineInFile, type AuditResult } from '../result.js';
import type { Journal } from '../store/journal.js';

/** Stored results, counted in the ways that a report shows. */
export interface Survey {
  /** Functions attacked, and flipped, by language. */
  readonly attacked: Counts<string>;
  readonly flipped: Counts<string>;
  /** Flips, by their number of edits, and by each kind and word that they use. */
  readonly sizes: Counts<number>;
  readonly kinds: Counts<string>;
  readonly words: Counts<string>;
  /** The folder that holds every file, with its last separator. It may be empty. */
  readonly folder: string;
  /** Flips first, then by place, read one at a time. */
  results(): AsyncGenerator<AuditResult>;
}

class Counts<Key extends string | number> extends Map<Key, number> {
  addEach(keys: readonly Key[]): void {
    for (const key of new Set(keys)) this.set(key, (this.get(key) ?? 0) + 1);
  }

  /** The largest first. */
  ranked(): [Key, number][] {
    return [...this].sort(([a, m], [b, n]) => n - m || compare(a, b));
  }
}

const compare = <T>(a: T, b: T) => Number(a > b) - Number(a < b);

export async function survey(journal: Journal<AuditResult>): Promise<Survey> {
  const counts = {
    attacked: new Counts<string>(),
    flipped: new Counts<string>(),
    sizes: new Counts<number>(),
    kinds: new Counts<string>(),
    words: new Counts<string>(),
  };
  const index = [];
  let folder: string | undefined;
  for await (const { entry, place } of journal.entries()) {
    const { id, file, flipped, language, edits } = entry;
    index.push({ id, file, line: lineInFile(entry), held: !flipped, place });
    folder ??= file;
    while (!file.startsWith(folder) || !/^$|[\\/]$/.test(folder)) folder = folder.slice(0, -1);
    counts.attacked.addEach([language]);
    if (!flipped) continue;
    counts.flipped.addEach([language]);
    counts.sizes.addEach([edits.length]);
    counts.kinds.addEach(edits.map(({ kind }) => kind));
    counts.words.addEach(edits.flatMap(({ to }) => to ?? []));
  }
  const places = index
    .sort(
      (a, b) => compare(a.held, b.held) || compare(a.file, b.file) || a.line - b.line || compare(a.id, b.id),
    )
    .map(({ place }) => place);
  return {
    ...counts,
    folder: folder ?? '',
    async *results() {
      for (const place of places) yield await journal.entryAt(place);
    },
  };
}
