import { chunks, range } from '../core/lists.js';
import { memo } from '../core/memo.js';
import { Random } from '../core/random.js';
import type { Program } from '../core/source.js';
import { subTokens } from '../core/words.js';
import type { StoredModel } from '../models/folder.js';
import { longest, prefixInput } from '../models/summarizer/inputs.js';
import { lossInputs, nameTerms } from '../models/summarizer/loss.js';
import { PORTS } from '../models/summarizer/ports.js';
import { READINGS } from '../models/summarizer/readings.js';
import { SAMPLE_PROGRAM } from '../models/summarizer/sample.js';
import type { Token } from '../models/summarizer/tokenize.js';
import { UNKNOWN } from '../models/summarizer/vocabulary.js';
import { GraphBuilder } from '../onnx/builder.js';
import type { Graph } from '../onnx/graph.js';
import type { Feeds } from '../onnx/session.js';

export interface Example {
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
    private readonly model: StoredModel,
    private readonly batchSize: number,
    private readonly seed: number,
  ) {}

  at(step: number): Feeds[] {
    const index = Math.floor(step / STEPS_PER_POOL);
    if (this.pool?.index !== index) this.pool = { index, steps: this.deal(index) };
    return this.pool.steps[step % STEPS_PER_POOL]!.map((run) => feedsOf(run, this.model));
  }

  private deal(pool: number): Example[][][] {
    const size = STEPS_PER_POOL * this.batchSize;
    const examples = Array.from({ length: size }, (_, i) =>
      exampleOf(this.functionAt(pool * size + i), this.model),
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
export function probeBatch(model: StoredModel): Feeds {
  const example = exampleOf(SAMPLE_PROGRAM, model);
  return feedsOf([example, example], model);
}

/** A program as the model reads it. The name to learn is an identifier, or its words with spaces between. */
export function exampleOf(program: Program, { limits, reading }: StoredModel, name = program.name): Example {
  return { tokens: READINGS[reading].tokens(program, limits.maxTokens), name: subTokens(name) };
}

/** A network without a copy head gives zeros in its place. */
export const hasCopyHead = memo((graph: Graph): boolean => {
  const g = new GraphBuilder(graph);
  return g.producerOf(g.producerOf(PORTS.copied)!.inputs[0]!)?.op !== 'ConstantOfShape';
});

/** One run's inputs for `withLoss(model.graph)`, a row for each example. */
export function feedsOf(
  examples: readonly Example[],
  { graph, vocabulary, limits, reading }: StoredModel,
): Feeds {
  const functions = examples.map(({ tokens }) => tokens);
  const names = examples.map(({ name }) => name.slice(0, limits.maxNameWords));
  const terms = names.map((name, row) => {
    const reachable = (word: string) =>
      vocabulary.outputId(word) !== undefined ||
      (hasCopyHead(graph) && functions[row]!.some((token) => token.word === word));
    return nameTerms(name.map((word) => (reachable(word) ? word : UNKNOWN)));
  });
  return {
    ...READINGS[reading].inputs(vocabulary, functions),
    ...prefixInput(vocabulary, names),
    ...lossInputs(vocabulary, functions, terms, longest(terms)),
  };
}
