import { fromBinary } from '@bufbuild/protobuf';
import { ModelProtoSchema, TensorProto_DataLocation as DataLocation } from 'onnx-buf';
import { messageOf, ModelError } from '../core/errors.js';
import { decodeModel, externalPlaceOf, graphsIn, tensorsIn, type ExternalReader } from './decode.js';
import type { Apart } from './encode.js';
import { TYPE_CODES, type Graph } from './graph.js';
import { outlineOf } from './outline.js';
import { readerBeside, readPart, withParts } from './parts.js';
import { notOnnx } from './runtime-error.js';

const WIDE_TYPES = (['float32', 'float64', 'int32', 'int64', 'bool'] as const).map(
  (type) => TYPE_CODES[type],
);

/** Reads an `.onnx` file, with the weights that it keeps in files beside it. */
export const readGraph = (path: string): Graph => new OnnxFile(path).graph();

/** An `.onnx` file whose weights the runtime and the graph can share. Nothing is read until it is needed. */
export class OnnxFile {
  private parsed?: ReturnType<typeof parse>;
  private shared?: Map<string, ArrayBuffer>;

  constructor(readonly path: string) {}

  /** Whether it is quantised, or has 16-bit floats. */
  get holdsNarrowWeights(): boolean {
    return this.contents.tensors.some(
      ({ stored, isWeight }) => isWeight && !WIDE_TYPES.includes(stored.dataType),
    );
  }

  /** Whether it needs no file beside it. */
  get isWhole(): boolean {
    const { tensors, places } = this.contents;
    return tensors.every(
      ({ stored }) =>
        stored.dataLocation !== DataLocation.EXTERNAL || places.has(externalPlaceOf(stored).location),
    );
  }

  /** For the runtime, if the file is whole. From now on, graphs have these very weights. */
  share(): Apart {
    const { bytes, places } = this.contents;
    this.shared ??= new Map([...places.keys()].map((location) => [location, this.own(location)!]));
    return {
      bytes,
      externalData: [...this.shared].map(([path, buffer]) => ({ path, data: new Uint8Array(buffer) })),
    };
  }

  graph(): Graph {
    const { model } = this.contents;
    const read: ExternalReader = (location, offset, length) =>
      this.shared?.get(location) ?? this.own(location) ?? readerBeside(this.path)(location, offset, length);
    try {
      return decodeModel(model, read);
    } catch (error) {
      throw new ModelError(`${this.path}: ${messageOf(error)}`, { cause: error });
    }
  }

  private get contents() {
    return (this.parsed ??= parse(this.path));
  }

  private own(location: string): ArrayBuffer | undefined {
    const place = this.contents.places.get(location);
    return place && readPart(this.path, place.offset, place.length);
  }
}

function parse(path: string) {
  try {
    const outline = withParts(path, outlineOf);
    const model = fromBinary(ModelProtoSchema, outline.bytes);
    if (!model.graph) throw new Error('it holds no graph');
    return { ...outline, model, tensors: graphsIn(model.graph).flatMap(tensorsIn) };
  } catch (cause) {
    throw new ModelError((cause as NodeJS.ErrnoException).syscall ? messageOf(cause) : notOnnx(path), {
      cause,
    });
  }
}
