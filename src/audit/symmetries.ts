// Random members of a function's symmetry group: the edits under which a model's answer ought to stay the same.
import type { Subject } from '../attack/subject.js';
import type { Random } from '../core/random.js';
import type { Program } from '../core/source.js';
import { programOf } from '../languages/index.js';
import { defaultWords, findSites, validate, type Pick, type SiteOptions } from '../transforms/index.js';
import { Selection } from '../transforms/selection.js';

/**
 * The distinct variants from some rounds of edits. Each round edits the last one's result, so that swaps of
 * neighbours can reach any legal order.
 */
export async function stackedVariants(
  subject: Subject,
  options: SiteOptions,
  rounds: number,
  random: Random,
): Promise<Program[]> {
  const original = programOf(subject.parsed, subject.fn);
  const sources = new Set([original.source]);
  let { parsed, fn } = subject;
  for (let round = 0; round < rounds; round++) {
    const picks = randomPicks({ parsed, fn }, options, random);
    const result = picks.length > 0 && (await validate(parsed, picks));
    if (!result || !result.valid) continue;
    [parsed, fn] = [result.parsed, result.locate(fn)];
    sources.add(programOf(parsed, fn).source);
  }
  return [...sources].slice(1).map((source) => ({ ...original, source, unedited: original.source }));
}

/** One site, and about half of the others. */
function randomPicks({ parsed, fn }: Subject, options: SiteOptions, random: Random): readonly Pick[] {
  const words = defaultWords(parsed.language);
  const selection = new Selection();
  for (const site of random.shuffled(findSites(parsed, fn, options).sites)) {
    if (!selection.isOpen(site) || (selection.picks.length > 0 && random.below(2) === 0)) continue;
    const choice = site.takesWord ? random.pick(words) : random.below(site.choices);
    if (!site.takesWord || site.accepts(String(choice))) selection.tryAdd({ site, choice });
  }
  return selection.picks;
}
