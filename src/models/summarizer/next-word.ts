import { HIDDEN_NAME, LOCAL, type Token } from '../words/tokenize.js';
import { BOUNDARY, UNKNOWN, type Vocabulary } from '../words/vocabulary.js';
import { SMALLEST_PROBABILITY } from './loss.js';
import type { Score } from '../model.js';

const UNSAYABLE = [UNKNOWN, HIDDEN_NAME, LOCAL];

/** The network's two outputs for one function, each with one row for each step. */
export interface Steps {
  readonly tokens: readonly Token[];
  generated(step: number): Float32Array;
  copied(step: number): Float32Array;
}

export interface Choice {
  readonly word: string;
  readonly probability: number;
}

/** The rules of greedy decoding, shared by prediction and scoring so that the two cannot disagree. */
export class WordChooser {
  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly maxNameWords: number,
  ) {}

  /** The likeliest word after `said`. A name is never empty and never repeats a word. */
  next(steps: Steps, said: readonly string[], ...except: string[]): Choice {
    const step = said.length;
    const mayEnd = step > 0 && !except.includes(BOUNDARY);
    if (step === this.maxNameWords) {
      return { word: BOUNDARY, probability: mayEnd ? this.probability(steps, step, BOUNDARY) : 0 };
    }
    const allowed = (word: string) =>
      word === BOUNDARY
        ? mayEnd
        : !except.includes(word) && !UNSAYABLE.includes(word) && !said.includes(word);

    const [generated, copied] = [steps.generated(step), steps.copied(step)];
    const { words } = this.vocabulary.file;
    let best: Choice = { word: BOUNDARY, probability: 0 };
    for (let id = 0; id < generated.length; id++) {
      if (generated[id]! > best.probability && allowed(words[id]!))
        best = { word: words[id]!, probability: generated[id]! };
    }
    const totals = new Map<string, number>();
    steps.tokens.forEach(({ word }, i) => {
      const probability = (totals.get(word) ?? this.generatedShare(generated, word)) + copied[i]!;
      totals.set(word, probability);
      if (probability > best.probability && allowed(word)) best = { word, probability };
    });
    return best;
  }

  /** Scores a name whose words were the prefix, and finds the step at which it comes closest to losing. */
  judge(steps: Steps, name: readonly string[]): Score & { step: number; rival: string } {
    const log = (probability: number) => Math.log(probability + SMALLEST_PROBABILITY);
    let loss = 0;
    let closest = { margin: Infinity, step: 0, rival: BOUNDARY };
    [...name, BOUNDARY].forEach((word, step) => {
      const own = log(this.probability(steps, step, word));
      const rival = this.next(steps, name.slice(0, step), word);
      const margin = own - log(rival.probability);
      loss -= own;
      if (margin < closest.margin) closest = { margin, step, rival: rival.word };
    });
    return { loss, ...closest };
  }

  private probability(steps: Steps, step: number, word: string): number {
    const copied = steps.copied(step);
    const generated = this.generatedShare(steps.generated(step), word);
    return steps.tokens.reduce(
      (total, token, i) => (token.word === word ? total + copied[i]! : total),
      generated,
    );
  }

  private generatedShare(generated: Float32Array, word: string): number {
    const id = this.vocabulary.outputId(word);
    return id === undefined ? 0 : generated[id]!;
  }
}
