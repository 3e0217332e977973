// What the editor's heat map shows: for each variable, the few names that move the model most.
import { RENAME_KINDS } from '../core/kinds.js';
import { range, rankedBy } from '../core/lists.js';
import { Random } from '../core/random.js';
import type { Sensitivity } from '../core/sensitivity.js';
import { overlaps, type Span } from '../core/span.js';
import { wordListOf } from '../core/word-list.js';
import { analyse } from '../languages/index.js';
import type { Model } from '../models/index.js';
import type { Move } from '../search/index.js';
import type { Site, WordSite } from '../transforms/index.js';
import { Allowance } from './allowance.js';
import { EditSpace } from './edit-space.js';
import { anyAnswerBut } from './goal.js';
import { RelaxedOracle } from './relaxed-oracle.js';
import type { Subject } from './subject.js';
import { usableSites } from './usable-sites.js';
import { wordsFor } from './words.js';

/** Names tried at each variable: drawn at random, and then those that the gradient at the worst so far favours. */
const DRAWN = 4;
const FAVOURED = 4;
const WORST_KEPT = 3;

/** Covers the variables that can be renamed and that the model reads. Rejects if `signal` aborts. */
export async function sensitivities(
  subject: Subject,
  model: Model,
  { allowUnproven, signal }: { allowUnproven?: boolean; signal?: AbortSignal } = {},
): Promise<Sensitivity[]> {
  const { parsed, fn } = subject;
  const { words } = wordsFor(parsed.language);
  const sites = onePerVariable(usableSites(subject, model, words, { kinds: RENAME_KINDS, allowUnproven }));
  const space = new EditSpace(parsed, fn, sites, wordListOf(words));
  const answer = (await model.predict([space.original], signal))[0]!.prediction;
  const { loss: baseline } = (await model.score([space.original], answer, signal))[0]!;
  const allowance = new Allowance({ signal });
  const relaxed =
    model.gradients && new RelaxedOracle(space, model.gradients, anyAnswerBut(answer), allowance, 1);

  async function score(moves: Move[]) {
    await allowance.take(moves.length);
    const programs = moves.map((move) => space.program([move]));
    const scores = await model.score(programs, answer, signal);
    return moves.map((move, i) => ({ move, program: programs[i]!, lossRise: scores[i]!.loss - baseline }));
  }
  const worstOf = (tries: Awaited<ReturnType<typeof score>>) => rankedBy(tries, ({ lossRise }) => lossRise);

  const found: Sensitivity[] = [];
  const random = new Random(0);
  for (const [site, { choices }] of space.searchSites.entries()) {
    const drawn = new Set(range(DRAWN).map(() => random.pick(choices)));
    const tries = await score([...drawn].map((choice) => ({ site, choice })));
    if (relaxed) {
      const estimates = await relaxed.substitutes([worstOf(tries)[0]!.move], 'cross-entropy');
      const fresh = choices.filter((choice) => !drawn.has(choice) && estimates[choice]! > -Infinity);
      const favoured = rankedBy(fresh, (choice) => estimates[choice]!).slice(0, FAVOURED);
      tries.push(...(await score(favoured.map((choice) => ({ site, choice })))));
    }
    const worst = worstOf(tries).slice(0, WORST_KEPT);
    const predictions = await model.predict(
      worst.map(({ program }) => program),
      signal,
    );
    found.push({
      name: sites[site]!.name!,
      places: placesOf(sites[site]!, subject),
      tried: tries.length,
      worst: worst.map(({ move, lossRise }, i) => ({
        name: words[move.choice]!,
        ...predictions[i]!,
        flipped: predictions[i]!.prediction !== answer,
        lossRise,
      })),
    });
  }
  return found;
}

/** A parameter may have both a rename and an alias, and the rename comes first. */
function onePerVariable(sites: readonly Site[]): WordSite[] {
  const kept: WordSite[] = [];
  for (const site of sites) {
    if (!site.takesWord || !site.occurrences[0]) continue;
    const [use] = site.occurrences;
    if (!kept.some(({ occurrences }) => occurrences.some((other) => overlaps(other, use)))) kept.push(site);
  }
  return kept;
}

/** An alias leaves the parameter's declaration alone, but that is where a reader looks first. */
function placesOf({ kind, name, occurrences }: WordSite, { parsed, fn }: Subject): Span[] {
  if (kind !== 'alias-parameter') return [...occurrences];
  const { start, end } = analyse(parsed, fn).variables.find(
    (variable) => variable.role === 'parameter' && variable.name === name,
  )!.declaration;
  return [{ start: start - fn.span.start, end: end - fn.span.start }, ...occurrences];
}
