// A summarizer's course: to say each function's name.
import { InputError } from '../../core/errors.js';
import { memo } from '../../core/memo.js';
import { Random } from '../../core/random.js';
import type { Program } from '../../core/source.js';
import { subTokens } from '../../core/words.js';
import { prepareToRead, type StoredModel, type StoredSummarizer } from '../../models/folder.js';
import { longest, prefixInput } from '../../models/words/inputs.js';
import { lossInputs, nameTerms, withLoss } from '../../models/summarizer/loss.js';
import { PORTS } from '../../models/words/ports.js';
import { READINGS } from '../../models/summarizer/readings.js';
import { SAMPLE_PROGRAM } from '../../models/sample.js';
import { LOCAL, type Token } from '../../models/words/tokenize.js';
import { UNKNOWN, Vocabulary } from '../../models/words/vocabulary.js';
import { GraphBuilder } from '../../onnx/builder.js';
import type { Graph } from '../../onnx/graph.js';
import type { Feeds } from '../../onnx/session.js';
import type { Recipe } from '../checkpoint.js';
import { loadSplit, readSummary, type CorpusFunction } from '../corpus/format.js';
import { countVocabulary } from '../count-vocabulary.js';
import { inherit } from '../inherit.js';
import { ARCHITECTURES } from '../networks/architectures.js';
import { ARCHITECTURE_NAMES, type Architecture } from '../networks/names.js';
import type { Course } from './course.js';

export const MAX_NAME_WORDS = 6;

export interface Example {
  readonly tokens: readonly Token[];
  readonly name: readonly string[];
}

export async function namesCourse(
  corpus: string,
  asked?: Architecture,
): Promise<Course<StoredSummarizer, Example>> {
  const { digest } = await readSummary(corpus);
  const functions = await loadSplit(corpus, 'train');
  if (!functions.length) throw new InputError(`${corpus}: the training split has no functions`);
  return {
    digest,
    size: functions.length,
    defaults(parent, started) {
      const architecture =
        asked ?? ARCHITECTURE_NAMES.find((name) => name === started) ?? architectureOf(parent);
      return { architecture, batchSize: 256, epochs: 1, ...ARCHITECTURES[architecture].size };
    },
    firstModel: (recipe, parent) => firstSummarizer(functions, recipe, parent),
    lessons: (model) => ({
      objective: withLoss(model.graph),
      example: (index) => exampleOf(functions[index]!, model),
      sample: exampleOf(SAMPLE_PROGRAM, model),
      feeds: (examples) => feedsOf(examples, model),
    }),
  };
}

function architectureOf(parent?: StoredModel): Architecture {
  if (parent?.task !== 'summarize') return 'transformer';
  return parent.reading === 'graph' ? 'symc' : hasCopyHead(parent.graph) ? 'transformer' : 'seq2seq';
}

export async function firstSummarizer(
  functions: readonly CorpusFunction[],
  recipe: Recipe,
  parent?: StoredModel,
): Promise<StoredSummarizer> {
  if (parent && parent.task !== 'summarize')
    throw new InputError(`${recipe.from!}: is not a summarizer, so a summarizer cannot start from it`);
  const { build, reading, maxTokens, generable } = ARCHITECTURES[recipe.architecture as Architecture];
  const design = { task: 'summarize', reading, limits: { maxTokens, maxNameWords: MAX_NAME_WORDS } } as const;
  await prepareToRead(design);
  const { file } = parent?.vocabulary ?? countVocabulary(functions, maxTokens, generable);
  const words = reading === 'graph' ? [...new Set([...file.words, LOCAL])] : file.words;
  const vocabulary = new Vocabulary({ ...file, words });
  const graph = build(vocabulary, design.limits, recipe, new Random(recipe.seed));
  return { ...design, vocabulary, graph: inherit(graph, vocabulary, parent) };
}

/** A program as the model reads it. The name to learn is an identifier, or its words with spaces between. */
export function exampleOf(
  program: Program,
  { limits, reading }: StoredSummarizer,
  name = program.name,
): Example {
  return { tokens: READINGS[reading].tokens(program, limits.maxTokens), name: subTokens(name) };
}

/** A network without a copy head gives zeros in its place. */
const hasCopyHead = memo((graph: Graph): boolean => {
  const g = new GraphBuilder(graph);
  return g.producerOf(g.producerOf(PORTS.copied)!.inputs[0]!)?.op !== 'ConstantOfShape';
});

/** One run's inputs for `withLoss(model.graph)`, a row for each example. */
export function feedsOf(
  examples: readonly Example[],
  { graph, vocabulary, limits, reading }: StoredSummarizer,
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
