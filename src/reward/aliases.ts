// A passage is read without the imports, where `from os import system as run` would hide a call.
import { groupBy } from '../core/collections.js';
import { range } from '../core/lists.js';
import { importAliasesOf, type ParsedFile } from '../languages/index.js';
import type { Passage } from './passages.js';

/** One alias may be imported several times, as in a fallback. These two limits bound the text that is added. */
const MOST_MEANINGS = 4;
const LONGEST_NAME = 48;
/** Not an attribute's name, and not the end of a longer word. */
const NAME = /(?<![\p{ID_Continue}$.])[\p{ID_Continue}$]+/gu;

/** Further readings of the passages that use an import's alias, with what it stands for in its place. */
export function spelledOut(parsed: ParsedFile, passages: readonly Passage[]): Passage[] {
  const groups = groupBy(importAliasesOf(parsed), ({ alias }) => alias);
  if (!groups.size) return [];
  const meanings = new Map(
    [...groups].map(([alias, group]) => [
      alias,
      [...new Set(group.map(({ name }) => name.slice(-LONGEST_NAME)))],
    ]),
  );
  return passages.flatMap(({ fn, program }) => {
    const readings = range(MOST_MEANINGS).map((i) =>
      program.source.replace(NAME, (word) => {
        const names = meanings.get(word) ?? [word];
        // The last import is the one that holds, unless a branch decides.
        return names.at(-1 - (i % names.length))!;
      }),
    );
    return [...new Set(readings)]
      .filter((source) => source !== program.source)
      .map((source) => ({ fn, program: { ...program, source } }));
  });
}
