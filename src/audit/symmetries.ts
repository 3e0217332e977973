// Random members of a function's symmetry group: the edits under which a model's answer ought to stay the same.
import type { Subject } from '../attack/subject.js';
import type { Random } from '../core/random.js';
import {
  compatible,
  defaultWords,
  findSites,
  validate,
  type Pick,
  type SiteOptions,
} from '../transforms/index.js';

/**
 * Edits a random half of the sites, and at least one, and has the result validated. Applied again to its own
 * result, it can reach every legal order. Undefined if the function has no site, or the validator objects.
 */
export async function randomlyEdited(
  { parsed, fn }: Subject,
  options: SiteOptions,
  random: Random,
): Promise<Subject | undefined> {
  const words = defaultWords(parsed.language);
  const picks: Pick[] = [];
  for (const site of random.shuffled(findSites(parsed, fn, options).sites)) {
    if (picks.length > 0 && random.below(2) === 0) continue;
    const choice = site.takesWord ? words[random.below(words.length)]! : random.below(site.choices);
    const isLegal = !site.takesWord || site.accepts(String(choice));
    if (isLegal && picks.every((other) => compatible(other, { site, choice }))) picks.push({ site, choice });
  }
  if (picks.length === 0) return undefined;
  const result = await validate(parsed, picks);
  return result.valid ? { parsed: result.parsed, fn: result.locate(fn) } : undefined;
}
