// Rewrites a graph so that its token-wise nodes run only on the tokens that matter: not on padding, once for a start
// that a decoder's rows share, and after the last attention only where the answer is read.
import { range } from '../../../core/lists.js';
import { GraphBuilder } from '../../../onnx/builder.js';
import { longs, type Graph, type Node } from '../../../onnx/graph.js';
import type { Feeds } from '../../../onnx/session.js';
import { readsOf } from '../../../onnx/surgery.js';
import { longest, type Rows } from '../network/feeds.js';
import type { TokenWise } from './token-wise.js';

/** The first two count along [batch × length]. The last, [batch, length], counts along `DISTINCT`. */
const [DISTINCT, WANTED, ORIGINS] = ['distinct tokens', 'wanted tokens', 'token origins'];

export interface Packing {
  /** A decoder's output becomes [batch, steps, width]. */
  readonly isDecoder: boolean;
  /** Whether to run only on the distinct tokens before the last attention too. */
  readonly isThroughout: boolean;
}

export function pack(graph: Graph, tokenWise: TokenWise, { isDecoder, isThroughout }: Packing): Graph {
  const { values } = tokenWise;
  const g = new GraphBuilder(graph);
  const nodes = g.takeNodes();
  g.input(DISTINCT, 'int64', ['distinct']);
  g.input(WANTED, 'int64', ['wanted']);
  g.input(ORIGINS, 'int64', ['batch', 'length']);
  const pick = isDecoder ? undefined : nodes.find((node) => picksFirstToken(node, nodes, graph, tokenWise));
  const last = afterLastAttention(nodes, tokenWise, pick);

  const packed = { [DISTINCT]: new Map<string, string>(), [WANTED]: new Map<string, string>() };
  const flat = (value: string, like: string) => g.reshape(value, -1, values.get(like)!.width);
  // A packed value keeps its rank, so that axes keep their meaning.
  const shaped = (value: string, like: string) =>
    values.get(like)!.isFlat ? flat(value, like) : g.reshape(value, 1, -1, values.get(like)!.width);
  const at = (rows: string, value: string) => {
    const known = packed[rows]!;
    if (!known.has(value)) known.set(value, shaped(g.op('Gather', [flat(value, value), rows]), value));
    return known.get(value)!;
  };
  const runAt = (rows: string, { op, inputs, outputs: [output = ''], attributes }: Node) => {
    const operands = inputs.map((name) => (values.has(name) ? at(rows, name) : name));
    const result = op === 'Reshape' ? shaped(operands[0]!, output) : g.op(op, operands, attributes);
    packed[rows]!.set(output, result);
    return result;
  };

  for (const node of nodes) {
    const [input = '', output = ''] = [node.inputs[0], node.outputs[0]];
    if (last.has(node)) runAt(WANTED, node);
    // What nothing needs in full is pruned.
    if (node === pick) g.named(output, flat(at(WANTED, input), input));
    else if (isThroughout && tokenWise.nodes.has(node)) {
      const spread = g.op('Gather', [flat(runAt(DISTINCT, node), output), ORIGINS]);
      g.named(output, values.get(output)!.isFlat ? flat(spread, output) : spread);
    } else g.append(node);
  }
  const [output = ''] = graph.outputs;
  if (!isDecoder) return g.build([output]);
  const dims = g.dims(g.size(ORIGINS, 0), -1, values.get(output)!.width);
  return g.build([g.op('Reshape', [at(WANTED, output), dims])]);
}

/** The token-wise nodes whose results reach no other token. */
function afterLastAttention(nodes: readonly Node[], tokenWise: TokenWise, pick?: Node): Set<Node> {
  const last = new Set<Node>();
  const neededInFull = new Set<string>();
  for (const node of nodes.toReversed()) {
    if (tokenWise.nodes.has(node) && !neededInFull.has(node.outputs[0]!)) last.add(node);
    else if (node !== pick && node.op !== 'Shape') for (const name of readsOf(node)) neededInFull.add(name);
  }
  return last;
}

/** How a classifier reads its [CLS] token. */
function picksFirstToken(
  node: Node,
  nodes: readonly Node[],
  { constants }: Graph,
  { values }: TokenWise,
): boolean {
  const [data = '', index = ''] = node.inputs;
  if (node.op !== 'Gather' || node.attributes.axis !== 1 || values.get(data)?.isFlat !== false) return false;
  const value =
    constants.get(index) ??
    nodes.find(({ op, outputs }) => op === 'Constant' && outputs[0] === index)?.attributes.value;
  return typeof value === 'object' && 'data' in value && !value.dims.length && Number(value.data[0]) === 0;
}

/**
 * A decoder wants each row's last `steps` tokens, and an encoder its first. With `shares`, tokens that end the same
 * start of a row are computed once, which holds only where no token sees a later one.
 */
export function packingFeeds(rows: Rows, steps: number | undefined, shares: boolean): Feeds {
  const length = longest(rows);
  const distinct: number[] = [];
  const known = new Map<string, number>();
  const origins = rows.flatMap((ids, row) => {
    let origin = -1;
    // Padding repeats the last token, and the mask hides it.
    return range(length).map((i) => {
      if (i >= ids.length) return origin;
      const key = shares ? `${origin} ${ids[i]!}` : `${row} ${i}`;
      if (!known.has(key)) known.set(key, distinct.push(row * length + i) - 1);
      return (origin = known.get(key)!);
    });
  });
  const wanted = rows.flatMap((ids, row) =>
    (steps ? range(ids.length).slice(-steps) : [0]).map((i) => row * length + i),
  );
  return {
    [DISTINCT]: longs([distinct.length], distinct),
    [WANTED]: longs([wanted.length], wanted),
    [ORIGINS]: longs([rows.length, length], origins),
  };
}
