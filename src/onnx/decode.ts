import { fromBinary } from '@bufbuild/protobuf';
import {
  AttributeProto_AttributeType as AttributeType,
  ModelProtoSchema,
  TensorProto_DataLocation as DataLocation,
  type AttributeProto,
  type GraphProto,
  type ModelProto,
  type NodeProto,
  type TensorProto,
  type ValueInfoProto,
} from 'onnx-buf';
import { ModelError } from '../core/errors.js';
import {
  ARRAYS,
  sizeOf,
  TYPE_CODES,
  type Attribute,
  type ElementType,
  type Graph,
  type Node,
  type Port,
  type Subgraph,
  type Tensor,
} from './graph.js';

/** Gives the bytes of a tensor that lies in another file. */
export type ExternalReader = (location: string, offset: number, length: number) => ArrayBuffer;

const STANDARD_DOMAINS = ['', 'ai.onnx'];

const refuseExternal: ExternalReader = (location) => {
  throw new ModelError(`the weights are in another file, ${location}`);
};

export function decodeGraph(bytes: Uint8Array): Graph {
  return decodeModel(fromBinary(ModelProtoSchema, bytes), refuseExternal);
}

export function decodeModel({ graph, opsetImport }: ModelProto, read: ExternalReader): Graph {
  if (!graph) throw new ModelError('the file holds no graph');
  const constants = new Map(graph.initializer.map((tensor) => [tensor.name, decodeTensor(tensor, read)]));
  return {
    opset: Number(opsetImport.find(({ domain }) => STANDARD_DOMAINS.includes(domain))?.version),
    inputs: graph.input.filter(({ name }) => !constants.has(name)).map(decodePort),
    outputs: graph.output.map(({ name }) => name),
    constants,
    nodes: graph.node.map((node) => decodeNode(node, read)),
  };
}

function decodeNode({ domain, opType, input, output, attribute }: NodeProto, read: ExternalReader): Node {
  return {
    op: STANDARD_DOMAINS.includes(domain) ? opType : `${domain}.${opType}`,
    inputs: input,
    outputs: output,
    attributes: Object.fromEntries(attribute.map((item) => [item.name, decodeAttribute(item, read)])),
  };
}

function decodeSubgraph({ input, output, initializer, node }: GraphProto, read: ExternalReader): Subgraph {
  const constants = initializer.map((tensor) => ({
    op: 'Constant',
    inputs: [],
    outputs: [tensor.name],
    attributes: { value: decodeTensor(tensor, read) },
  }));
  return {
    inputs: input.map(({ name }) => name),
    outputs: output.map(({ name }) => name),
    nodes: [...constants, ...node.map((item) => decodeNode(item, read))],
  };
}

function typeOfCode(code: number): ElementType {
  const found = Object.entries(TYPE_CODES).find(([, known]) => known === code);
  if (!found) throw new ModelError(`ONNX element type ${code} is not supported`);
  return found[0] as ElementType;
}

export function decodeTensor(tensor: TensorProto, read: ExternalReader): Tensor {
  const type = typeOfCode(tensor.dataType);
  const dims = tensor.dims.map(Number);
  const length = type.endsWith('int4') ? Math.ceil(sizeOf(dims) / 2) : sizeOf(dims);
  const data = decodeData(tensor, type, length, read);
  if (data.length !== length)
    throw new ModelError(`the tensor ${tensor.name} does not have the size that it declares`);
  return { type, dims, data };
}

function decodeData(
  tensor: TensorProto,
  type: ElementType,
  length: number,
  read: ExternalReader,
): Tensor['data'] {
  if (tensor.dataLocation === DataLocation.EXTERNAL) {
    const { location, offset } = externalPlaceOf(tensor);
    return new ARRAYS[type](read(location, offset, length * ARRAYS[type].BYTES_PER_ELEMENT));
  }
  // The copy aligns the bytes for a typed array.
  if (tensor.rawData.length) return new ARRAYS[type](new Uint8Array(tensor.rawData).buffer);
  if (type === 'int64') return BigInt64Array.from(tensor.int64Data);
  if (type === 'float64') return Float64Array.from(tensor.doubleData);
  return new ARRAYS[type](type === 'float32' ? tensor.floatData : tensor.int32Data);
}

export function externalPlaceOf({ externalData }: TensorProto): { location: string; offset: number } {
  const { location = '', offset = 0 } = Object.fromEntries(
    externalData.map(({ key, value }) => [key, value]),
  );
  return { location, offset: Number(offset) };
}

function decodePort({ name, type }: ValueInfoProto): Port {
  if (type?.value.case !== 'tensorType') throw new ModelError(`input ${name} is not a tensor`);
  const { elemType, shape } = type.value.value;
  const dims = (shape?.dim ?? []).map(({ value }) =>
    value.case === 'dimValue' ? Number(value.value) : (value.value ?? ''),
  );
  return { name, type: typeOfCode(elemType), dims };
}

/** The largest int64, which a slice takes for "to the end", would round up and come back as the smallest. */
function saturated(integer: bigint): number {
  return Math.max(Number.MIN_SAFE_INTEGER, Math.min(Number(integer), Number.MAX_SAFE_INTEGER));
}

function decodeAttribute(attribute: AttributeProto, read: ExternalReader): Attribute {
  switch (attribute.type) {
    case AttributeType.INT:
      return saturated(attribute.i);
    case AttributeType.INTS:
      return attribute.ints.map(saturated);
    case AttributeType.FLOAT:
      return { float: attribute.f };
    case AttributeType.STRING:
      return new TextDecoder().decode(attribute.s);
    case AttributeType.TENSOR:
      return decodeTensor(attribute.t!, read);
    case AttributeType.FLOATS:
      return { floats: attribute.floats };
    case AttributeType.STRINGS:
      return { strings: attribute.strings.map((text) => new TextDecoder().decode(text)) };
    case AttributeType.GRAPH:
      return decodeSubgraph(attribute.g!, read);
    default:
      throw new ModelError(
        `attribute ${attribute.name} is a ${AttributeType[attribute.type]}, which is not supported`,
      );
  }
}

export function graphsIn(graph?: GraphProto): GraphProto[] {
  if (!graph) return [];
  return [graph, ...graph.node.flatMap(({ attribute }) => attribute.flatMap(({ g }) => graphsIn(g)))];
}

export function tensorsIn({ initializer, node }: GraphProto): { stored: TensorProto; isWeight: boolean }[] {
  const inNodes = node.flatMap(({ attribute }) => attribute.flatMap(({ t }) => t ?? []));
  return [
    ...initializer.map((stored) => ({ stored, isWeight: true })),
    ...inNodes.map((stored) => ({ stored, isWeight: false })),
  ];
}
