// The inner half of min-max training: edited copies of functions, found against the model as it now is.
import { attackSubject } from '../attack/index.js';
import { usableSites } from '../attack/usable-sites.js';
import { wordsFor } from '../attack/words.js';
import { isRight, sayable } from '../audit/truth.js';
import { editedText } from '../audit/work/edited.js';
import { rankedBy } from '../core/lists.js';
import { memo } from '../core/memo.js';
import type { Random } from '../core/random.js';
import type { AttackResult } from '../core/results.js';
import { subTokens } from '../core/words.js';
import type { Language } from '../languages/index.js';
import type { Model } from '../models/index.js';
import { randomPicks, renderFunction } from '../transforms/index.js';
import { unlessUneditable } from './data.js';
import type { Labelled } from './labels.js';
import type { Recipe } from './options.js';
import type { Pair } from './trainees/trainee.js';

export interface Found extends Pair {
  readonly sample: Labelled;
  readonly result: AttackResult;
}

/** For each function to attack, this many are looked at to find one that the model gets right. */
const SCREENED = 4;
/** Of random edits, the share whose words are those that the searches have just chosen. */
const HARMFUL_SHARE = 0.5;

export class Adversary {
  constructor(
    private readonly model: Model,
    private readonly recipe: Recipe,
    private readonly random: Random,
    private readonly skipped: Set<string>,
  ) {}

  /** Searches are dear, so they go first to the functions that have a right answer to lose. */
  async targets(samples: readonly Labelled[]): Promise<Labelled[]> {
    const count = Math.ceil(this.recipe.attackShare * samples.length);
    if (count === samples.length) return [...samples];
    const screened = samples.slice(0, SCREENED * count);
    const answers = await this.model.predict(screened.map(({ program }) => program));
    const isKnown = ({ truth }: Labelled, i: number) =>
      isRight(this.model.task, truth, answers[i]!.prediction);
    return rankedBy(screened, (sample, i) => Number(isKnown(sample, i))).slice(0, count);
  }

  /** The edits that raise the loss of the truth the most. */
  async attack(sample: Labelled, signal?: AbortSignal): Promise<Found | undefined> {
    const { program, truth } = sample;
    const seed = this.random.below(2 ** 31);
    // Where the model could never say the truth, the search moves it from its own answer instead.
    const options = { ...this.recipe, seed, signal, keepGoing: true, truth: sayable(this.model, truth) };
    const result = await unlessUneditable(sample, this.skipped, () =>
      attackSubject(sample, this.model, options),
    );
    if (!result?.edits.length) return undefined;
    const source = await editedText(sample, result);
    return { clean: program, edited: { ...program, source }, truth, sample, result };
  }

  /** Several random edits harm about as much as the worst single one, and cost no query. */
  async scramble(samples: readonly Labelled[], found: readonly Found[]): Promise<Pair[]> {
    const { recipe, random, model } = this;
    const chosen = found.flatMap(({ result }) => result.edits.flatMap(({ to }) => to ?? []));
    const harmfulIn = memo((language: Language) =>
      recipe.words ? chosen : chosen.map((word) => language.names.spell(subTokens(word))),
    );
    const pairs: Pair[] = [];
    for (const sample of recipe.randomEdits ? samples : []) {
      const { parsed, fn, program, truth } = sample;
      const common = wordsFor(parsed.language, recipe.words).words;
      const words = chosen.length && random.uniform() < HARMFUL_SHARE ? harmfulIn(parsed.language) : common;
      const sites = await unlessUneditable(sample, this.skipped, () =>
        usableSites(sample, model, common, recipe),
      );
      if (!sites?.length) continue;
      const picks = randomPicks(sites, 1 + random.below(recipe.randomEdits), words, random);
      pairs.push({
        clean: program,
        edited: { ...program, source: renderFunction(parsed, fn, picks).source },
        truth,
      });
    }
    return pairs;
  }
}
