// The Python pairs of SVEN and SafeCoder, without copies, split by repository. They are text only, and never run.
import { globby } from 'globby';
import * as z from 'zod';
import { groupBy } from '../../src/core/collections.js';
import { Random } from '../../src/core/random.js';
import { parseJson } from '../../src/core/read-json.js';
import type { Split } from '../../src/training/corpus/project.js';
import { filledLines } from '../../src/training/filled-lines.js';

const Published = z.object({
  func_src_before: z.string(),
  func_src_after: z.string(),
  commit_link: z.string(),
  file_name: z.string(),
  vul_type: z.string(),
});

export interface Pair {
  readonly vulnerable: string;
  readonly safe: string;
  readonly repository: string;
  readonly weakness: string;
}

const HELD_OUT = { test: 0.2, validation: 0.15 };
/** A repository with more pairs would decide a held-out score alone, so it goes to training. */
const MOST_HELD_OUT_PAIRS = 15;

export async function splitPairs(folders: readonly string[]): Promise<Record<Split, Pair[]>> {
  const pairs = withoutCopies(await readPairs(folders));
  const splits: Record<Split, Pair[]> = { train: [], validation: [], test: [] };
  for (const group of new Random(0).shuffled([...groupBy(pairs, ({ repository }) => repository).values()])) {
    const short = (['test', 'validation'] as const).find(
      (split) => splits[split].length < HELD_OUT[split] * pairs.length,
    );
    splits[short && group.length <= MOST_HELD_OUT_PAIRS ? short : 'train'].push(...group);
  }
  return splits;
}

async function readPairs(folders: readonly string[]): Promise<Pair[]> {
  const pairs: Pair[] = [];
  for (const path of (await globby([...folders], { expandDirectories: { extensions: ['jsonl'] } })).sort()) {
    for await (const line of filledLines(path)) {
      const record = parseJson(line.path, line.text, Published);
      if (!record.file_name.endsWith('.py')) continue;
      pairs.push({
        vulnerable: record.func_src_before,
        safe: record.func_src_after,
        // Without its owner, so that forks stay together.
        repository: /([^/]+)\/commit\//.exec(record.commit_link)![1]!.toLowerCase(),
        weakness: record.vul_type,
      });
    }
  }
  return pairs;
}

/** Drops a pair if either function has been seen, layout aside. Repositories that share a function count as one. */
function withoutCopies(pairs: readonly Pair[]): Pair[] {
  const seenIn = new Map<string, string>();
  const merged = new Map<string, string>();
  const rootOf = (repository: string): string =>
    merged.has(repository) ? rootOf(merged.get(repository)!) : repository;
  const kept = pairs.filter(({ vulnerable, safe, repository }) => {
    const texts = [vulnerable, safe].map((source) => source.replace(/\s+/g, ''));
    const earlier = texts.flatMap((text) => seenIn.get(text) ?? []);
    for (const other of earlier)
      if (rootOf(other) !== rootOf(repository)) merged.set(rootOf(repository), rootOf(other));
    for (const text of texts) seenIn.set(text, repository);
    return !earlier.length && texts[0] !== texts[1];
  });
  return kept.map((pair) => ({ ...pair, repository: rootOf(pair.repository) }));
}
