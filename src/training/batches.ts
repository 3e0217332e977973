import { chunks, range } from '../core/lists.js';
import { Random } from '../core/random.js';
import type { Program } from '../core/source.js';
import { subTokens } from '../core/words.js';
import type { StoredModel } from '../models/folder.js';
import { longest, prefixInput, sourceInputs } from '../models/summarizer/inputs.js';
import { lossInputs, nameTerms } from '../models/summarizer/loss.js';
import { SAMPLE_PROGRAM } from '../models/summarizer/sample.js';
import { tokenize, type Token } from '../models/summarizer/tokenize.js';
import { UNKNOWN } from '../models/summarizer/vocabulary.js';
import type { Feeds } from '../onnx/session.js';

type Reader = Pick<StoredModel, 'vocabulary' | 'limits'> & { readonly copies: boolean };

interface Example {
  readonly tokens: readonly Token[];
  readonly name: readonly string[];
}

/** A step is several runs, each of functions of about one length, so that little is padding. */
export const RUNS_PER_STEP = 4;
const STEPS_PER_POOL = 16;

/** Deals out shuffled training data. A step's batches depend only on its number and the seed, so a run can resume. */
export class Batches {
  private pool?: { index: number; steps: Example[][][] };
  private epoch?: { index: number; order: Program[] };

  constructor(
    private readonly functions: readonly Program[],
    private readonly reader: Reader,
    private readonly batchSize: number,
    private readonly seed: number,
  ) {}

  at(step: number): Feeds[] {
    const index = Math.floor(step / STEPS_PER_POOL);
    if (this.pool?.index !== index) this.pool = { index, steps: this.deal(index) };
    return this.pool.steps[step % STEPS_PER_POOL]!.map((run) => feedsOf(run, this.reader));
  }

  private deal(pool: number): Example[][][] {
    const size = STEPS_PER_POOL * this.batchSize;
    const examples = Array.from({ length: size }, (_, i) =>
      exampleOf(this.functionAt(pool * size + i), this.reader),
    );
    examples.sort((a, b) => b.tokens.length - a.tokens.length);
    const runs = chunks(examples, this.batchSize / RUNS_PER_STEP);
    // Each step takes one run from each band of lengths, and so sees a fair sample.
    const random = new Random(this.seed + pool);
    const bands = chunks(runs, STEPS_PER_POOL).map((band) => random.shuffled(band));
    return range(STEPS_PER_POOL).map((step) => bands.map((band) => band[step]!));
  }

  private functionAt(place: number): Program {
    const index = Math.floor(place / this.functions.length);
    if (this.epoch?.index !== index)
      this.epoch = { index, order: new Random(this.seed - index - 1).shuffled(this.functions) };
    return this.epoch.order[place % this.functions.length]!;
  }
}

/** Inputs in which every dimension is larger than 1, as the differentiator's probe needs. */
export function probeBatch(reader: Reader): Feeds {
  const example = exampleOf(SAMPLE_PROGRAM, reader);
  return feedsOf([example, example], reader);
}

function exampleOf(program: Program, { limits }: Reader): Example {
  return { tokens: tokenize(program, limits.maxTokens), name: subTokens(program.name) };
}

function feedsOf(examples: readonly Example[], { vocabulary, limits, copies }: Reader): Feeds {
  const functions = examples.map(({ tokens }) => tokens);
  const names = examples.map(({ name }) => name.slice(0, limits.maxNameWords));
  const terms = names.map((name, row) => {
    const reachable = (word: string) =>
      vocabulary.outputId(word) !== undefined ||
      (copies && functions[row]!.some((token) => token.word === word));
    return nameTerms(name.map((word) => (reachable(word) ? word : UNKNOWN)));
  });
  return {
    ...sourceInputs(vocabulary, functions),
    ...prefixInput(vocabulary, names),
    ...lossInputs(vocabulary, functions, terms, longest(terms)),
  };
}
