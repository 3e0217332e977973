// One graph for the whole model, from its embeddings on, in the differentiator's primitives.
import { ModelError } from '../../../core/errors.js';
import { range } from '../../../core/lists.js';
import { GraphBuilder } from '../../../onnx/builder.js';
import { isSubgraph, longs, type Graph, type Port, type Subgraph } from '../../../onnx/graph.js';
import { embeddingsOf, type Embeddings } from '../../../onnx/landmarks.js';
import { lower } from '../../../onnx/lowering/lower.js';
import type { OnnxFile } from '../../../onnx/onnx-file.js';
import type { Feeds } from '../../../onnx/session.js';
import { chain, cut, operatorsOf } from '../../../onnx/surgery.js';
import { ENCODED, encodedMaskFeeds, IDS, longest, tokenFeeds, type Rows } from '../network/feeds.js';
import type { Answer, Wiring } from '../network/network.js';

export interface Files {
  readonly main: OnnxFile;
  readonly encoder?: OnnxFile;
}

export interface Lowered {
  /** It has one output. */
  readonly graph: Graph;
  readonly embeddings: Embeddings;
  /** Whether the files round their activations, which this graph does not. */
  readonly dropsRounding: boolean;
  /** Whether the files compute in float32 throughout, so that this graph has to give their very scores. */
  readonly isExact: boolean;
  /** Every input but the embeddings, with one answer for each row. A decoder's rows already end with its tokens. */
  feeds(rows: Rows, answers: readonly Answer[]): Feeds;
}

const ROUNDING = /Quantize(Linear|MatMul)$/;
const STEPS = 'answer steps';
const inDecoder = (name: string) => name && `decoder/${name}`;

/** Training changes the embeddings too, so it takes the graph from the ids on. */
export function loweredOf(files: Files, wiring: Wiring, from: 'embeddings' | 'ids' = 'embeddings'): Lowered {
  const [file, encoder] = [files.main.graph(), files.encoder?.graph()];
  const main = lower(file, [wiring.output]);
  const first = encoder ? lower(encoder, encoder.outputs.slice(0, 1)) : main;
  if (first.inputs.some(({ name, dims }) => name === IDS && typeof dims[0] === 'number'))
    throw new ModelError('gradients need a graph that takes batches of any size');
  const embeddings = embeddingsOf(first, IDS);
  const port: Port = {
    name: embeddings.value,
    type: 'float32',
    dims: ['batch', 'length', embeddings.table.dims[1]!],
  };
  const graph = from === 'ids' ? first : cut(first, [port]);
  const feeds = (rows: Rows) => tokenFeeds(first.inputs, rows, wiring);
  const operators = operatorsOf([...file.nodes, ...(encoder?.nodes ?? [])]);
  const dropsRounding = [...operators].some((operator) => ROUNDING.test(operator));
  const isExact = !dropsRounding && !files.main.holdsNarrowWeights && !files.encoder?.holdsNarrowWeights;
  if (!encoder) return { graph, embeddings, dropsRounding, isExact, feeds };

  const g = new GraphBuilder(graph);
  const decoder = new GraphBuilder(
    chain(g.build([g.named(inDecoder(ENCODED), graph.outputs[0]!)]), renamed(main)),
  );
  const steps = decoder.input(STEPS, 'int64', ['steps']);
  const whole = decoder.build([decoder.op('Gather', [inDecoder(wiring.output), steps], { axis: 1 })]);
  return {
    graph: whole,
    embeddings,
    dropsRounding,
    isExact,
    feeds(rows, answers) {
      const said = answers.map(({ given }) => [...wiring.start, ...given]);
      const stepCount = longest(answers.map(({ choices }) => choices));
      const own = {
        ...tokenFeeds(main.inputs, said, wiring),
        ...encodedMaskFeeds(main.inputs, rows, wiring),
      };
      return {
        ...feeds(rows),
        ...Object.fromEntries(Object.entries(own).map(([name, tensor]) => [inDecoder(name), tensor])),
        [STEPS]: longs([stepCount], range(longest(said)).slice(-stepCount)),
      };
    },
  };
}

/** The two files of an export use the same names for different things. */
function renamed(graph: Graph): Graph {
  return {
    ...graph,
    ...renamedBody({ ...graph, inputs: [] }),
    inputs: graph.inputs.map((port) => ({
      ...port,
      name: inDecoder(port.name),
      dims: port.dims.map((dim) => (typeof dim === 'string' ? inDecoder(dim) : dim)),
    })),
    constants: new Map([...graph.constants].map(([name, tensor]) => [inDecoder(name), tensor])),
  };
}

function renamedBody({ inputs, outputs, nodes }: Subgraph): Subgraph {
  return {
    inputs: inputs.map(inDecoder),
    outputs: outputs.map(inDecoder),
    nodes: nodes.map((node) => ({
      op: node.op,
      inputs: node.inputs.map(inDecoder),
      outputs: node.outputs.map(inDecoder),
      attributes: Object.fromEntries(
        Object.entries(node.attributes).map(([key, value]) => [
          key,
          isSubgraph(value) ? renamedBody(value) : value,
        ]),
      ),
    })),
  };
}
