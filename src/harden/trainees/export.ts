// A Hugging Face export. Its lowered twin is trained, and the weights go back into a copy of its own files.
import { hash } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { InputError } from '../../core/errors.js';
import { chunks, range } from '../../core/lists.js';
import { fileError } from '../../core/read-source.js';
import { copyExport } from '../../models/hub/files/copy.js';
import { findExport } from '../../models/hub/files/find-export.js';
import { longest, type Rows } from '../../models/hub/network/feeds.js';
import type { Answer } from '../../models/hub/network/network.js';
import { openExport, withAsking } from '../../models/hub/open.js';
import type { Asking } from '../../models/hub/questions/ask.js';
import { loweredOf, type Lowered } from '../../models/hub/twin/lowered.js';
import type { Model, ModelOptions } from '../../models/index.js';
import { SAMPLE_PROGRAM } from '../../models/sample.js';
import { GraphBuilder } from '../../onnx/builder.js';
import { floats, longs, type Graph } from '../../onnx/graph.js';
import type { Feeds } from '../../onnx/session.js';
import type { State } from '../../training/optimizer.js';
import { byDigest, learnedWeights, withTrainableWeights } from './export-weights.js';
import { pairFeeds, pairLoss, type Weighing } from './pair-loss.js';
import type { Trainee } from './trainee.js';

/** A backward pass holds every activation: for a model of BERT's size, this many tokens take some 2 GB. */
const TOKENS_PER_RUN = 1024;
const [CHOICES, COUNTED, PLACES] = ['right choices', 'steps of each row', 'place of each step'];

export async function exported(name: string, options: ModelOptions): Promise<Trainee> {
  const found = await findExport(name, options);
  const { asking, settings, lowered, digests } = await withAsking(name, found, options, async (opened) => {
    const { question, network } = opened.asking;
    const digests = await learnedWeights(found);
    if (question.task === 'embed')
      throw new InputError(
        'its task is to embed, and only a model that classifies or writes an answer can be hardened',
      );
    const lowered = loweredOf(opened.graphs, network.wiring, 'ids');
    await Promise.all(opened.sessions.map((session) => session.close()));
    return { ...opened, lowered, digests };
  });
  const { reader, question } = asking;
  const save = (weights: State, folder: string) => copyExport(found, settings, byDigest(weights), folder);

  /** The attack meets the very files that a user will load. */
  async function open(weights: State, folder: string): Promise<Model> {
    await mkdir(folder, { recursive: true });
    const remove = () => rm(folder, { recursive: true });
    try {
      await save(weights, folder).catch((error: unknown) => Promise.reject(fileError(folder, error)));
      const model = await openExport(folder, { device: 'cpu', threads: options.threads });
      const close = model.close.bind(model);
      return Object.assign(model, { name, close: () => close().finally(remove) });
    } catch (error) {
      await remove();
      throw error;
    }
  }

  return {
    name,
    folder: found.files.folder,
    task: question.task,
    normalize: (answer) => question.normalize(answer),
    digest: hash('sha256', JSON.stringify([[...digests], settings])),
    defaults: { batchSize: 16, learningRate: 2e-5, limit: 50 },
    mostWorkers: 1,
    objective: (weighing) => objectiveOf(withTrainableWeights(lowered.graph, digests), asking, weighing),
    feeds(pairs) {
      const rows = pairs.flatMap(({ clean, edited }) => [reader.read(clean).ids, reader.read(edited).ids]);
      const answers = pairs.flatMap(({ truth }) => new Array<Answer>(2).fill(question.answerOf(truth)));
      const size = 2 * Math.ceil(TOKENS_PER_RUN / 2 / longest(rows));
      return chunks(rows, size).map((run, i) => feedsOf(lowered, asking, run, chunks(answers, size)[i]!));
    },
    probe() {
      const ids = reader.read(SAMPLE_PROGRAM).ids.slice(0, 7);
      return feedsOf(
        lowered,
        asking,
        new Array<Rows[number]>(4).fill(ids),
        new Array<Answer>(4).fill(question.sample),
      );
    },
    lengthOf: (program) => reader.read(program).ids.length,
    open,
    save,
  };
}

function objectiveOf(graph: Graph, { question, network }: Asking, weighing: Weighing): Graph {
  const g = new GraphBuilder(graph);
  // In a decoder, each row's answer starts where its own prompt ends.
  const output =
    network.wiring.kind === 'decoder'
      ? g.matMul(g.input(PLACES, 'float32', ['rows', 'answer length', 'row length']), graph.outputs[0]!)
      : graph.outputs[0]!;
  const logs = g.op('LogSoftmax', [question.head(g, output)], { axis: 2 });
  const own = g.op('GatherElements', [logs, g.input(CHOICES, 'int64', ['rows', 'answer length', 1])], {
    axis: 2,
  });
  const counted = g.mul(own, g.input(COUNTED, 'float32', ['rows', 'answer length', 1]));
  return pairLoss(g, g.op('Neg', [g.sum(counted, [1, 2], false)]), [g.op('Exp', [logs])], weighing);
}

function feedsOf(lowered: Lowered, { network }: Asking, prompts: Rows, answers: readonly Answer[]): Feeds {
  const isDecoder = network.wiring.kind === 'decoder';
  const rows = prompts.map((ids, row) => (isDecoder ? [...ids, ...answers[row]!.given] : ids));
  const choices = answers.map((answer) => answer.choices);
  const [steps, length] = [longest(choices), longest(rows)];
  const padded = choices.flatMap((ids) => range(steps).map((step) => ids[step]));
  const places = floats([rows.length, steps, length]);
  choices.forEach((ids, row) =>
    ids.forEach(
      (_, step) => (places.data[(row * steps + step) * length + rows[row]!.length - ids.length + step] = 1),
    ),
  );
  return {
    ...lowered.feeds(rows, answers),
    ...pairFeeds(chunks(choices, 2).map(longest)),
    [CHOICES]: longs(
      [rows.length, steps, 1],
      padded.map((id) => id ?? 0),
    ),
    [COUNTED]: floats(
      [rows.length, steps, 1],
      Float32Array.from(padded, (id) => Number(id !== undefined)),
    ),
    ...(isDecoder && { [PLACES]: places }),
  };
}
