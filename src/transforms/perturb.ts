import { counted } from '../core/counted.js';
import { InputError } from '../core/errors.js';
import { MAX_VARIANT_CHARACTERS } from '../core/limits.js';
import { Random } from '../core/random.js';
import type { Variant } from '../core/results.js';
import type { SourceFile } from '../core/source.js';
import { contains } from '../core/span.js';
import { groupBy } from '../core/collections.js';
import { parse, type ParsedFile } from '../languages/index.js';
import { PlannedSite } from './planned-site.js';
import { Selection } from './selection.js';
import type { Pick, Site } from './site.js';
import { survey, type SurveyOptions } from './survey.js';
import { validate } from './validate.js';
import { defaultWords } from './words.js';

export interface PerturbOptions extends SurveyOptions {
  /** The most sites edited in each function. By default, 1. */
  readonly k?: number | 'all';
  /** How many variants to make. By default, 1. */
  readonly count?: number;
  readonly seed?: number;
  /** The only words to use, as they are to be written. */
  readonly words?: readonly string[];
}

export interface Perturbed extends Variant {
  /** Why the validator had edits taken back. Each is a fault in a transform or in the parser. */
  withheld?: string[];
}

/** Variants of a file with random legal edits. No model is involved. */
export async function perturb(
  file: SourceFile,
  options: PerturbOptions = {},
): Promise<{ variants: Perturbed[]; errorLine?: number }> {
  const parsed = await parse(file);
  const { k = 1, count = 1, seed = 0, words = defaultWords(parsed.language) } = options;
  if (count * file.text.length > MAX_VARIANT_CHARACTERS) {
    const limit = counted(MAX_VARIANT_CHARACTERS, 'character');
    throw new InputError(
      `${file.path}: ${counted(count, 'variant')} would pass the limit of ${limit} in all`,
    );
  }
  const functions = Array.from(survey(parsed, options), ({ sites }) => sites);
  const random = new Random(seed);
  const variants: Perturbed[] = [];
  while (variants.length < count) {
    const selection = new Selection();
    for (const sites of functions) randomPicks(sites, k === 'all' ? Infinity : k, words, random, selection);
    variants.push(await validated(parsed, selection.picks));
  }
  return { variants, errorLine: parsed.errorLine };
}

/** Adds up to `k` random edits of one function to a selection, and returns all its picks, not yet validated. */
export function randomPicks(
  sites: readonly Site[],
  k: number,
  words: readonly string[],
  random: Random,
  selection = new Selection(),
): readonly Pick[] {
  const limit = selection.picks.length + k;
  const pools = new WordPools(words);
  for (const site of drawByKind(sites, random)) {
    if (selection.picks.length >= limit) break;
    if (selection.isOpen(site)) fill(site, selection, pools, random);
  }
  return selection.picks;
}

/** Draws a kind and then one of its sites, so that the many insertions do not crowd out the few other edits. */
function* drawByKind(sites: readonly Site[], random: Random): Generator<Site> {
  const piles = Array.from(groupBy(sites, ({ kind }) => kind).values(), (pile) => random.shuffled(pile));
  while (piles.length > 0) {
    const index = random.below(piles.length);
    yield piles[index]!.pop()!;
    if (piles[index]!.length === 0) piles.splice(index, 1);
  }
}

/** Makes a random legal choice at an open site, if there is one. */
function fill(site: Site, selection: Selection, pools: WordPools, random: Random): void {
  if (!site.takesWord) return void selection.tryAdd({ site, choice: random.below(site.choices) });
  const use = PlannedSite.of(site).plan.word!;
  const pool = pools.for(use);
  // A word that one variable of a function has taken, or cannot take, no other can. Text may repeat a word.
  while (pool.length > 0) {
    const index = random.below(pool.length);
    const choice = pool[index]!;
    const isAdded = site.accepts(choice) && selection.tryAdd({ site, choice });
    if (!isAdded || use !== 'text') {
      pool[index] = pool.at(-1)!;
      pool.pop();
    }
    if (isAdded) return;
  }
}

/** The words that are still worth trying in one function, for each use of a word. */
class WordPools {
  private readonly pools = new Map<string, string[]>();

  constructor(private readonly words: readonly string[]) {}

  for(use: string): string[] {
    if (!this.pools.has(use)) this.pools.set(use, [...this.words]);
    return this.pools.get(use)!;
  }
}

/** A function whose edits the validator rejects is left as it was, and the variant says so. */
async function validated(
  parsed: ParsedFile,
  picks: readonly Pick[],
  withheld: string[] = [],
): Promise<Perturbed> {
  const result = await validate(parsed, picks);
  if (result.valid) return withheld.length > 0 ? { ...result.variant, withheld } : result.variant;
  const { fn, reason } = result;
  const rest = fn ? picks.filter(({ site }) => !contains(fn.span, PlannedSite.of(site).fn.info.span)) : [];
  return validated(parsed, rest, [...withheld, reason]);
}
