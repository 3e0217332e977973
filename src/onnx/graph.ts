/** The element types that Misnomer computes with. */
export interface DataOf {
  float32: Float32Array;
  int32: Int32Array;
  int64: BigInt64Array;
  uint8: Uint8Array;
  bool: Uint8Array;
}

export type ElementType = keyof DataOf;

/** ONNX's number for each element type, as `Cast` takes it. */
export const TYPE_CODES: Record<ElementType, number> = { float32: 1, uint8: 2, int32: 6, int64: 7, bool: 9 };

export interface Tensor<Type extends ElementType = ElementType> {
  readonly type: Type;
  readonly dims: readonly number[];
  readonly data: DataOf[Type];
}

/** A bare number is an integer attribute. */
export type Attribute = number | readonly number[] | string | { readonly float: number } | Tensor | LoopBody;

/** Its nodes may also read the values of the graph around it. */
export interface LoopBody {
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly nodes: readonly Node[];
}

export interface Node {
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

function sizeOf(dims: readonly number[]): number {
  return dims.reduce((size, dim) => size * dim, 1);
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
