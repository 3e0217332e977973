import type { Placed } from '../../core/inspection.js';
import type { Prediction } from '../../core/results.js';
import type { Program } from '../../core/source.js';
import { wordListOf } from '../../core/word-list.js';
import { programOf } from '../../languages/index.js';
import type { Model } from '../../models/index.js';
import { validate, type Pick } from '../../transforms/index.js';
import type { AttackOptions } from '../attack.js';
import { EditSpace } from '../edit-space.js';
import { anyAnswerBut, exactly, type Goal } from '../goal.js';
import type { Subject } from '../subject.js';
import { usableSites } from '../usable-sites.js';
import { wordsFor } from '../words.js';

const ANSWERS_RANKED = 5;

/** An attack, set up again as it was. The same file, model and options always number its sites alike. */
export class Inspection {
  readonly space: EditSpace;
  readonly goal: Goal;

  /** Asks the model nothing: `prediction` is what it said of the unedited function. */
  constructor(
    subject: Subject,
    readonly model: Model,
    readonly options: AttackOptions,
    prediction: string,
  ) {
    const target = options.target === undefined ? undefined : model.normalize(options.target);
    const { words } = wordsFor(subject.parsed.language, options.words, target);
    const sites = usableSites(subject, model, words, options);
    this.space = new EditSpace(subject.parsed, subject.fn, sites, wordListOf(words));
    this.goal = target === undefined ? anyAnswerBut(prediction) : exactly(target);
  }

  /** Whether queries leave this process, and so may cost money. */
  get isPaid(): boolean {
    return this.model.device === 'external';
  }

  pick({ site, choice }: Placed): Pick {
    return { site: this.space.sites[site]!, choice };
  }

  /** The validator's word on some picks and, if it accepts them, the function as read from the edited file. */
  async check(picks: readonly Pick[]) {
    const { space } = this;
    const checked = await validate(space.parsed, picks);
    if (!checked.valid) return checked;
    const { source } = programOf(checked.parsed, checked.locate(space.fn));
    return { ...checked, program: space.variant(source) };
  }

  /** For a program whose scores suggest a flip. They may mislead, as when other tokens spell the same answer. */
  async isFlip(program: Program): Promise<boolean> {
    // Taken as a text of its own, it is answered from a remote model's memory.
    const asked = this.isPaid ? { ...program, unedited: undefined } : program;
    const [answer] = await this.model.predict([asked], this.options.signal);
    return this.goal.isMetBy(answer!.prediction);
  }

  async likeliest(program: Program): Promise<Prediction[]> {
    return (await this.model.likeliest?.(program, ANSWERS_RANKED)) ?? [];
  }
}
