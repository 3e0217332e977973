/** How each element type is held. The 16-bit floats are bit patterns, and 4-bit integers go two to a byte, low half first. */
export const ARRAYS = {
  float32: Float32Array,
  float64: Float64Array,
  float16: Uint16Array,
  bfloat16: Uint16Array,
  int4: Uint8Array,
  uint4: Uint8Array,
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  bool: Uint8Array,
};

export type ElementType = keyof typeof ARRAYS;
export type DataOf = { [Type in ElementType]: (typeof ARRAYS)[Type]['prototype'] };

export const FLOAT_TYPES: readonly ElementType[] = ['float32', 'float16', 'bfloat16', 'float64'];

/** ONNX's number for each element type, as `Cast` takes it. */
export const TYPE_CODES: Record<ElementType, number> = {
  float32: 1,
  uint8: 2,
  int8: 3,
  uint16: 4,
  int16: 5,
  int32: 6,
  int64: 7,
  bool: 9,
  float16: 10,
  float64: 11,
  bfloat16: 16,
  uint4: 21,
  int4: 22,
};

export interface Tensor<Type extends ElementType = ElementType> {
  readonly type: Type;
  readonly dims: readonly number[];
  readonly data: DataOf[Type];
}

/** A bare number is an integer attribute. */
export type Attribute =
  | number
  | readonly number[]
  | string
  | { readonly float: number }
  | { readonly floats: readonly number[] }
  | { readonly strings: readonly string[] }
  | Tensor
  | Subgraph;

/** A loop's body or a branch. Its nodes may also read the values of the graph around it. */
export interface Subgraph {
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly nodes: readonly Node[];
}

export interface Node {
  /** Outside the standard set, the domain comes first: `com.microsoft.Attention`. */
  readonly op: string;
  /** An empty name leaves out an optional input. */
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly attributes: Readonly<Record<string, Attribute>>;
}

/** An input of a graph. A named dimension may change from run to run. */
export interface Port {
  readonly name: string;
  readonly type: ElementType;
  readonly dims: readonly (number | string)[];
}

/** An ONNX graph as plain data, with its nodes in an order that they can run in. */
export interface Graph {
  readonly opset: number;
  readonly inputs: readonly Port[];
  readonly outputs: readonly string[];
  readonly constants: ReadonlyMap<string, Tensor>;
  readonly nodes: readonly Node[];
}

export const OPSET = 18;

export function sizeOf(dims: readonly number[]): number {
  return dims.reduce((size, dim) => size * dim, 1);
}

/** A view, not a copy. */
export function bytesOf({ data }: Tensor): Uint8Array<ArrayBuffer> {
  return new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength);
}

export function isSubgraph(value: Attribute): value is Subgraph {
  return typeof value === 'object' && 'nodes' in value;
}

export function zeros(type: ElementType, dims: readonly number[]): Tensor {
  return { type, dims, data: new ARRAYS[type](sizeOf(dims)) };
}

export function longs(dims: readonly number[], values: ArrayLike<number>): Tensor<'int64'> {
  return { type: 'int64', dims, data: BigInt64Array.from(values, BigInt) };
}

export function floats(
  dims: readonly number[],
  data: Float32Array = new Float32Array(sizeOf(dims)),
): Tensor<'float32'> {
  return { type: 'float32', dims, data };
}

export function integers(
  dims: readonly number[],
  data: Int32Array = new Int32Array(sizeOf(dims)),
): Tensor<'int32'> {
  return { type: 'int32', dims, data };
}
