// A model in Misnomer's own format, whatever its architecture.
import { createHash } from 'node:crypto';
import { chunks } from '../../core/lists.js';
import { memo } from '../../core/memo.js';
import type { Program } from '../../core/source.js';
import { subTokens } from '../../core/words.js';
import { writeModelFolder, type StoredJudge, type StoredSummarizer } from '../../models/folder.js';
import { modelOf } from '../../models/load.js';
import { longest } from '../../models/words/inputs.js';
import { LOSS, withLoss } from '../../models/summarizer/loss.js';
import { PORTS } from '../../models/words/ports.js';
import { SAMPLE_PROGRAM } from '../../models/sample.js';
import type { Token } from '../../models/words/tokenize.js';
import type { Vocabulary } from '../../models/words/vocabulary.js';
import { GraphBuilder } from '../../onnx/builder.js';
import { floats, longs } from '../../onnx/graph.js';
import type { Feeds } from '../../onnx/session.js';
import { RUNS_PER_STEP } from '../../training/batches.js';
import { exampleOf, feedsOf } from '../../training/courses/names.js';
import type { State } from '../../training/optimizer.js';
import { weightsOf, withWeights } from '../../training/trainer.js';
import { pairFeeds, pairLoss } from './pair-loss.js';
import type { Pair, Trainee } from './trainee.js';

/** A pair's slots are the distinct words of its two functions. */
const SLOTS = {
  ofTokens: 'slot of each token',
  outputIds: 'output id of each slot',
  isSayable: 'whether each slot has an output id',
  rest: 'output ids without a slot',
};

/** What is the same for every task. */
export function ownWeights(name: string, stored: StoredJudge, threads?: number) {
  const changed = (weights: State) => ({ ...stored, graph: withWeights(stored.graph, weights) });
  const digest = createHash('sha256');
  for (const { data } of weightsOf(stored.graph).values()) digest.update(data);
  return {
    name,
    mostWorkers: RUNS_PER_STEP,
    digest: digest.digest('hex'),
    open: (weights: State) => Promise.resolve(modelOf(name, changed(weights), { threads })),
    save: (weights: State, folder: string) => writeModelFolder(folder, changed(weights)),
  };
}

export function ownFormat(name: string, stored: StoredSummarizer, threads?: number): Omit<Trainee, 'folder'> {
  const { graph, vocabulary, limits } = stored;
  const read = memo((program: Program) => exampleOf(program, stored));

  function feeds(pairs: readonly Pair[]): Feeds {
    const rows = pairs.flatMap(({ clean, edited }) => [read(clean), read(edited)]);
    const functions = rows.map(({ tokens }) => tokens);
    return {
      ...feedsOf(rows, stored),
      ...slotFeeds(vocabulary, functions),
      ...pairFeeds(pairs.map(({ clean }) => Math.min(read(clean).name.length, limits.maxNameWords) + 1)),
    };
  }

  const sample = { clean: SAMPLE_PROGRAM, edited: SAMPLE_PROGRAM, truth: SAMPLE_PROGRAM.name };
  return {
    ...ownWeights(name, stored, threads),
    task: 'summarize',
    normalize: (answer) => subTokens(answer).join(' '),
    defaults: { batchSize: 64, learningRate: 0.0008, limit: 200 },
    objective(weighing) {
      const g = new GraphBuilder(withLoss(graph));
      return pairLoss(g, LOSS, wordProbabilities(g), weighing);
    },
    feeds: (pairs) => [feeds(pairs)],
    probe: () => feeds([sample, sample]),
    lengthOf: (program) => read(program).tokens.length,
  };
}

/** Edits move tokens, so two functions' outputs can be compared only word by word: said and copied, added up. */
function wordProbabilities(g: GraphBuilder): string[] {
  const copied = g.matMul(PORTS.copied, g.input(SLOTS.ofTokens, 'float32', ['batch', 'length', 'slots']));
  const ids = g.op('Expand', [g.input(SLOTS.outputIds, 'int64', ['batch', 1, 'slots']), g.shape(copied)]);
  const said = g.op('GatherElements', [PORTS.generated, ids], { axis: 2 });
  return [
    g.add(copied, g.mul(said, g.input(SLOTS.isSayable, 'float32', ['batch', 1, 'slots']))),
    g.mul(PORTS.generated, g.input(SLOTS.rest, 'float32', ['batch', 1, 'generable'])),
  ];
}

function slotFeeds(vocabulary: Vocabulary, functions: readonly (readonly Token[])[]): Feeds {
  const slots = chunks(functions, 2).map((pair) => [...new Set(pair.flat().map(({ word }) => word))]);
  const [batch, length, width] = [functions.length, longest(functions), longest(slots)];
  const { generable } = vocabulary.file;
  const ofTokens = floats([batch, length, width]);
  const outputIds = new Int32Array(batch * width);
  const isSayable = floats([batch, 1, width]);
  const rest = floats([batch, 1, generable]);
  rest.data.fill(1);
  functions.forEach((tokens, row) => {
    const words = slots[row >> 1]!;
    tokens.forEach(({ word }, i) => (ofTokens.data[(row * length + i) * width + words.indexOf(word)] = 1));
    words.forEach((word, slot) => {
      const id = vocabulary.outputId(word);
      if (id === undefined) return;
      outputIds[row * width + slot] = id;
      isSayable.data[row * width + slot] = 1;
      rest.data[row * generable + id] = 0;
    });
  });
  return {
    [SLOTS.ofTokens]: ofTokens,
    [SLOTS.outputIds]: longs([batch, 1, width], outputIds),
    [SLOTS.isSayable]: isSayable,
    [SLOTS.rest]: rest,
  };
}
