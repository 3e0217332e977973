import { create, toBinary, type MessageInitShape } from '@bufbuild/protobuf';
import {
  AttributeProto_AttributeType as AttributeType,
  ModelProtoSchema,
  TensorProto_DataLocation as DataLocation,
  type AttributeProto,
  type AttributeProtoSchema,
  type TensorProtoSchema,
} from 'onnx-buf';
import {
  bytesOf,
  TYPE_CODES,
  type Attribute,
  type Graph,
  type Node,
  type Port,
  type Tensor,
} from './graph.js';
import { operatorsOf } from './surgery.js';

const IR_VERSION = 8n;
/** Smaller constants may be shapes, which the runtime reads before it has the external data. */
export const MOST_INLINE_BYTES = 1 << 16;

/** A model as the runtime takes it from memory. */
export interface Apart {
  readonly bytes: Uint8Array;
  readonly externalData: { path: string; data: Uint8Array }[];
}

/** The fields of a tensor whose numbers are external data. */
export const placedAt = (location: string) => ({
  dataLocation: DataLocation.EXTERNAL,
  externalData: [{ key: 'location', value: location }],
});

/** `outputPorts` declares the types of outputs, for a file that other tools will check; the runtime infers them. */
export function encodeGraph(graph: Graph, outputPorts: readonly Port[] = []): Uint8Array {
  const weights = [...graph.constants].map(([name, tensor]) => ({ name, ...encodeTensor(tensor) }));
  return encodeModel(graph, weights, outputPorts);
}

/** Leaves large constants where they are, as external data: a protobuf ends at 2 GB. */
export function encodeApart(graph: Graph, hideShapes = false): Apart {
  const externalData: Apart['externalData'] = [];
  const weights = [...graph.constants].map(([name, tensor], i) => {
    const { rawData, ...header } = encodeTensor(tensor);
    if (rawData.length <= MOST_INLINE_BYTES) return { name, ...header, rawData };
    const path = `weight-${i}`;
    externalData.push({ path, data: rawData });
    return { name, ...header, ...placedAt(path) };
  });
  return { bytes: encodeModel(graph, weights, [], hideShapes), externalData };
}

function encodeModel(
  graph: Graph,
  initializer: MessageInitShape<typeof TensorProtoSchema>[],
  outputPorts: readonly Port[],
  hideShapes = false,
): Uint8Array {
  const domains = new Set([...operatorsOf(graph.nodes)].map(domainOf).filter(Boolean));
  const model = create(ModelProtoSchema, {
    irVersion: IR_VERSION,
    producerName: 'misnomer',
    opsetImport: [
      { version: BigInt(graph.opset) },
      ...[...domains].map((domain) => ({ domain, version: 1n })),
    ],
    graph: {
      name: 'graph',
      input: graph.inputs.map((port) => encodePort(port, hideShapes)),
      output: graph.outputs.map((name) => {
        const port = outputPorts.find((declared) => declared.name === name);
        return port ? encodePort(port) : { name };
      }),
      initializer,
      node: graph.nodes.map(encodeNode),
    },
  });
  return toBinary(ModelProtoSchema, model);
}

function domainOf(op: string): string {
  return op.split('.').slice(0, -1).join('.');
}

function encodeNode({ op, inputs, outputs, attributes }: Node) {
  const attribute = Object.entries(attributes).map(([name, value]) => ({ name, ...encodeAttribute(value) }));
  return {
    domain: domainOf(op),
    opType: op.split('.').at(-1),
    input: [...inputs],
    output: [...outputs],
    attribute,
  };
}

function encodeTensor(tensor: Tensor) {
  return { dataType: TYPE_CODES[tensor.type], dims: tensor.dims.map(BigInt), rawData: bytesOf(tensor) };
}

function encodePort({ name, type, dims }: Port, hideShape = false) {
  const dim = dims.map((size) => ({
    value:
      typeof size === 'number'
        ? { case: 'dimValue' as const, value: BigInt(size) }
        : { case: 'dimParam' as const, value: size },
  }));
  const value = { elemType: TYPE_CODES[type], shape: hideShape ? undefined : { dim } };
  return { name, type: { value: { case: 'tensorType' as const, value } } };
}

function encodeAttribute(
  value: Attribute,
): Omit<Exclude<MessageInitShape<typeof AttributeProtoSchema>, AttributeProto>, 'name'> {
  if (typeof value === 'number') return { type: AttributeType.INT, i: BigInt(value) };
  if (typeof value === 'string') return { type: AttributeType.STRING, s: new TextEncoder().encode(value) };
  if ('float' in value) return { type: AttributeType.FLOAT, f: value.float };
  if ('floats' in value) return { type: AttributeType.FLOATS, floats: [...value.floats] };
  if ('strings' in value)
    return {
      type: AttributeType.STRINGS,
      strings: value.strings.map((text) => new TextEncoder().encode(text)),
    };
  if ('data' in value) return { type: AttributeType.TENSOR, t: encodeTensor(value) };
  if ('nodes' in value) {
    // The runtime infers the types of a body's inputs and outputs.
    const named = (names: readonly string[]) => names.map((name) => ({ name }));
    const g = {
      name: 'body',
      input: named(value.inputs),
      output: named(value.outputs),
      node: value.nodes.map(encodeNode),
    };
    return { type: AttributeType.GRAPH, g };
  }
  return { type: AttributeType.INTS, ints: value.map(BigInt) };
}
