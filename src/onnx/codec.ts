// Reads and writes `.onnx` files.
import { create, fromBinary, toBinary, type MessageInitShape } from '@bufbuild/protobuf';
import {
  AttributeProto_AttributeType as AttributeType,
  ModelProtoSchema,
  type AttributeProto,
  type AttributeProtoSchema,
  type TensorProto,
  type ValueInfoProto,
} from 'onnx-buf';
import { ModelError } from '../core/errors.js';
import {
  TYPE_CODES,
  type Attribute,
  type ElementType,
  type Graph,
  type Node,
  type Port,
  type Tensor,
} from './graph.js';

const IR_VERSION = 8n;
const ARRAYS = {
  float32: Float32Array,
  int32: Int32Array,
  int64: BigInt64Array,
  uint8: Uint8Array,
  bool: Uint8Array,
};

export function decodeGraph(bytes: Uint8Array): Graph {
  const { graph, opsetImport } = fromBinary(ModelProtoSchema, bytes);
  if (!graph) throw new ModelError('the file holds no graph');
  const constants = new Map(graph.initializer.map((tensor) => [tensor.name, decodeTensor(tensor)]));
  return {
    opset: Number(opsetImport.find(({ domain }) => domain === '')?.version),
    inputs: graph.input.filter(({ name }) => !constants.has(name)).map(decodePort),
    outputs: graph.output.map(({ name }) => name),
    constants,
    nodes: graph.node.map((node) => ({
      op: node.opType,
      inputs: node.input,
      outputs: node.output,
      attributes: Object.fromEntries(node.attribute.map((item) => [item.name, decodeAttribute(item)])),
    })),
  };
}

/** `outputPorts` declares the types of outputs, for a file that other tools will check; the runtime infers them. */
export function encodeGraph(graph: Graph, outputPorts: readonly Port[] = []): Uint8Array {
  const model = create(ModelProtoSchema, {
    irVersion: IR_VERSION,
    producerName: 'misnomer',
    opsetImport: [{ version: BigInt(graph.opset) }],
    graph: {
      name: 'graph',
      input: graph.inputs.map(encodePort),
      output: graph.outputs.map((name) => {
        const port = outputPorts.find((declared) => declared.name === name);
        return port ? encodePort(port) : { name };
      }),
      initializer: [...graph.constants].map(([name, tensor]) => ({ name, ...encodeTensor(tensor) })),
      node: graph.nodes.map(encodeNode),
    },
  });
  return toBinary(ModelProtoSchema, model);
}

function encodeNode({ op, inputs, outputs, attributes }: Node) {
  const attribute = Object.entries(attributes).map(([name, value]) => ({ name, ...encodeAttribute(value) }));
  return { opType: op, input: [...inputs], output: [...outputs], attribute };
}

function typeOfCode(code: number): ElementType {
  const found = Object.entries(TYPE_CODES).find(([, known]) => known === code);
  if (!found) throw new ModelError(`ONNX element type ${code} is not supported`);
  return found[0] as ElementType;
}

function decodeTensor(tensor: TensorProto): Tensor {
  const type = typeOfCode(tensor.dataType);
  const dims = tensor.dims.map(Number);
  // The copy aligns the bytes for a typed array.
  if (tensor.rawData.length)
    return { type, dims, data: new ARRAYS[type](new Uint8Array(tensor.rawData).buffer) };
  if (type === 'int64') return { type, dims, data: BigInt64Array.from(tensor.int64Data) };
  return { type, dims, data: new ARRAYS[type](type === 'float32' ? tensor.floatData : tensor.int32Data) };
}

function encodeTensor({ type, dims, data }: Tensor) {
  const rawData = new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength);
  return { dataType: TYPE_CODES[type], dims: dims.map(BigInt), rawData };
}

function decodePort({ name, type }: ValueInfoProto): Port {
  if (type?.value.case !== 'tensorType') throw new ModelError(`input ${name} is not a tensor`);
  const { elemType, shape } = type.value.value;
  const dims = (shape?.dim ?? []).map(({ value }) =>
    value.case === 'dimValue' ? Number(value.value) : (value.value ?? ''),
  );
  return { name, type: typeOfCode(elemType), dims };
}

function encodePort({ name, type, dims }: Port) {
  const dim = dims.map((size) => ({
    value:
      typeof size === 'number'
        ? { case: 'dimValue' as const, value: BigInt(size) }
        : { case: 'dimParam' as const, value: size },
  }));
  return {
    name,
    type: { value: { case: 'tensorType' as const, value: { elemType: TYPE_CODES[type], shape: { dim } } } },
  };
}

function decodeAttribute(attribute: AttributeProto): Attribute {
  switch (attribute.type) {
    case AttributeType.INT:
      return Number(attribute.i);
    case AttributeType.INTS:
      return attribute.ints.map(Number);
    case AttributeType.FLOAT:
      return { float: attribute.f };
    case AttributeType.STRING:
      return new TextDecoder().decode(attribute.s);
    case AttributeType.TENSOR:
      return decodeTensor(attribute.t!);
    default:
      throw new ModelError(
        `attribute ${attribute.name} is a ${AttributeType[attribute.type]}, which is not supported`,
      );
  }
}

function encodeAttribute(
  value: Attribute,
): Omit<Exclude<MessageInitShape<typeof AttributeProtoSchema>, AttributeProto>, 'name'> {
  if (typeof value === 'number') return { type: AttributeType.INT, i: BigInt(value) };
  if (typeof value === 'string') return { type: AttributeType.STRING, s: new TextEncoder().encode(value) };
  if ('float' in value) return { type: AttributeType.FLOAT, f: value.float };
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
