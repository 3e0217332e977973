// Compares an export's gradients with those that make-exports.py recorded.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from '../../src/core/lists.js';
import { GraphBuilder } from '../../src/onnx/builder.js';
import { emptyCache } from '../../src/onnx/cache-ports.js';
import { differentiate, gradientOf } from '../../src/onnx/gradients/differentiate.js';
import { floats, longs, zeros, type Graph, type Tensor } from '../../src/onnx/graph.js';
import { embeddingsOf } from '../../src/onnx/landmarks.js';
import { lower } from '../../src/onnx/lowering/lower.js';
import { readGraph } from '../../src/onnx/onnx-file.js';
import { Session, type Feeds } from '../../src/onnx/session.js';
import { cut } from '../../src/onnx/surgery.js';
import { relativeError, runOnce } from './compare.js';

interface Reference {
  feeds: { input_ids: number[][]; attention_mask: number[][]; decoder_input_ids?: number[][] };
  byEmbeddings: number[];
  byWeight: { name: string; gradient: number[] };
}

const matrix = (rows: number[][]) => longs([rows.length, rows[0]!.length], rows.flat());

export function textFeeds(ids: number[][], mask = ids.map((row) => row.map(() => 1))) {
  const input_ids = matrix(ids);
  return {
    input_ids,
    attention_mask: matrix(mask),
    token_type_ids: zeros('int64', input_ids.dims),
    position_ids: matrix(ids.map((row) => range(row.length))),
  };
}

/** Feeds of another batch size and other lengths. */
function probeLike(feeds: Feeds): Feeds {
  const resized = ({ type, dims }: Tensor) => {
    const tensor = zeros(
      type,
      dims.map((size, axis) => (axis < 2 ? size + 1 : size)),
    );
    if (tensor.data instanceof BigInt64Array) tensor.data.fill(1n);
    return tensor;
  };
  return Object.fromEntries(Object.entries(feeds).map(([name, tensor]) => [name, resized(tensor)]));
}

/** The gradients of the first output's sum, weighted by `weights`. */
async function pullBack(graph: Graph, feeds: Feeds, weights: Tensor, withRespectTo: string[]) {
  const g = new GraphBuilder(graph);
  const anySize = weights.dims.map((_, axis) => `axis ${axis}`);
  const loss = g.named('loss', g.mul(graph.outputs[0]!, g.input('weights', 'float32', anySize)));
  const probe = { ...probeLike(feeds), weights: floats(weights.dims.map(() => 1)) };
  const backward = await differentiate(g.build([loss]), { loss, withRespectTo, probe });
  return runOnce(backward, { ...feeds, weights });
}

/** The first output of the file as it is. */
async function runUnmodified(path: string, feeds: Feeds): Promise<Tensor<'float32'>> {
  const session = await Session.openFile(path, { threads: 1 });
  const name = session.outputNames[0]!;
  const outputs = await session.run({ ...feeds, ...emptyCache(session.inputs, feeds.input_ids!.dims[0]!) }, [
    name,
  ]);
  await session.close();
  return floats(outputs.tensor(name).dims, outputs.floats(name));
}

/** The errors of the lowered graph's output against the file's, and of its gradients against PyTorch's. */
export async function errorsOf(folder: string, file: string) {
  const reference = JSON.parse(readFileSync(join(folder, 'reference.json'), 'utf8')) as Reference;
  const { input_ids: ids, attention_mask: mask, decoder_input_ids: decoderIds } = reference.feeds;
  const path = join(folder, 'onnx', file);
  const graph = lower(readGraph(path));

  const { value, table } = embeddingsOf(graph, 'input_ids');
  const size = table.dims[1]!;
  const vectors = floats([ids.length, ids[0]!.length, size]);
  ids.flat().forEach((id, i) => vectors.data.set(table.data.subarray(id * size, (id + 1) * size), i * size));
  const body = cut(graph, [{ name: value, type: 'float32', dims: ['batch', 'length', size] }]);
  const feeds = { ...textFeeds(ids, mask), [value]: vectors };

  const unpadded = ({ dims, data }: Tensor<'float32'>) => {
    const isPerToken = dims.length === 3 && dims[1] === mask[0]!.length;
    const kept = mask.flat();
    return floats(
      dims,
      isPerToken ? data.map((number, i) => number * kept[Math.floor(i / dims[2]!)]!) : data,
    );
  };
  const sines = ({ dims, data }: Tensor<'float32'>) =>
    unpadded(
      floats(
        dims,
        data.map((_, i) => Math.sin(i)),
      ),
    );

  const expected = await runUnmodified(path, feeds);
  const actual = floats(expected.dims, (await runOnce(body, feeds)).floats(graph.outputs[0]!));
  let output = relativeError(unpadded(actual).data, unpadded(expected).data);
  let weights: Tensor = sines(expected);
  if (decoderIds) {
    const decoderPath = path.replace('encoder_model', 'decoder_model_merged');
    const decoder = lower(readGraph(decoderPath));
    const memory = 'encoder_hidden_states';
    const decoderFeeds = {
      input_ids: matrix(decoderIds),
      encoder_attention_mask: matrix(mask),
      [memory]: actual,
    };
    const logits = await runUnmodified(decoderPath, decoderFeeds);
    output = Math.max(
      output,
      relativeError((await runOnce(decoder, decoderFeeds)).floats('logits'), logits.data),
    );
    weights = (await pullBack(decoder, decoderFeeds, sines(logits), [memory])).tensor(gradientOf(memory));
  }

  const { name: fullName, gradient } = reference.byWeight;
  const name = [...body.constants.keys()].find((constant) => fullName.endsWith(constant));
  const gradients = await pullBack(body, feeds, weights, name ? [value, name] : [value]);
  return {
    output,
    byEmbeddings: relativeError(gradients.floats(gradientOf(value)), reference.byEmbeddings),
    /** Absent where the exporter has renamed the weight. */
    byWeight: name ? relativeError(gradients.floats(gradientOf(name)), gradient) : undefined,
  };
}
