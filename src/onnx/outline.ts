// A protobuf parser wants a whole file in memory, and each weight then has to be copied out of it to be aligned.
import { create, toBinary, type DescField } from '@bufbuild/protobuf';
import { BinaryReader, BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { GraphProtoSchema, ModelProtoSchema, TensorProtoSchema } from 'onnx-buf';
import { MOST_INLINE_BYTES, placedAt } from './encode.js';

export interface Outline {
  /** The model as the file has it, but for each large initializer's numbers, which have become external data. */
  readonly bytes: Uint8Array;
  /** Where those lie in the file, by the location that `bytes` gives them. */
  readonly places: ReadonlyMap<string, { offset: number; length: number }>;
}

interface Field {
  readonly number: number;
  /** Where its tag starts, where its contents start if they have a length, and where it ends. */
  readonly start: number;
  readonly offset: number;
  readonly end: number;
}

type Read = (offset: number, length: number) => Uint8Array;

/** A field's tag, and then its length or its number. */
const MOST_HEADER_BYTES = 15;
const { rawData, floatData, dataLocation, externalData } = TensorProtoSchema.field;

/** Reads an `.onnx` file of `size` bytes, and steps over its weights. */
export function outlineOf(size: number, read: Read): Outline {
  const places = new Map<string, { offset: number; length: number }>();
  const copyOf = ({ start, end }: Field) => read(start, end - start);

  function outlineTensor(fields: readonly Field[]): Uint8Array {
    // A packed list of floats has the same bytes as raw data.
    const data = fields.find((field) => isLarge(field, rawData) || isLarge(field, floatData));
    if (!data) return Buffer.concat(fields.map(copyOf));
    const location = `weight-at-${data.offset}`;
    places.set(location, { offset: data.offset, length: data.end - data.offset });
    // A tensor that once lay in another file says outright that it no longer does.
    const dropped = [data.number, dataLocation.number, externalData.number];
    const kept = fields.filter(({ number }) => !dropped.includes(number));
    return Buffer.concat([
      ...kept.map(copyOf),
      toBinary(TensorProtoSchema, create(TensorProtoSchema, placedAt(location))),
    ]);
  }

  const within = (wanted: DescField, outline: typeof outlineTensor) => (fields: readonly Field[]) =>
    Buffer.concat(
      fields.map((field) => {
        if (!isLarge(field, wanted)) return copyOf(field);
        const inner = outline(fieldsBetween(field.offset, field.end, read));
        return new BinaryWriter().tag(field.number, WireType.LengthDelimited).bytes(inner).finish();
      }),
    );

  const outlineModel = within(
    ModelProtoSchema.field.graph,
    within(GraphProtoSchema.field.initializer, outlineTensor),
  );
  return { bytes: outlineModel(fieldsBetween(0, size, read)), places };
}

function isLarge({ number, offset, end }: Field, wanted: DescField): boolean {
  return number === wanted.number && end - offset > MOST_INLINE_BYTES;
}

function fieldsBetween(from: number, to: number, read: Read): Field[] {
  const fields: Field[] = [];
  for (let start = from; start < to; start = fields.at(-1)!.end) {
    const header = new BinaryReader(read(start, Math.min(MOST_HEADER_BYTES, to - start)));
    const [number, type] = header.tag();
    const hasLength = type === WireType.LengthDelimited;
    if (!hasLength) header.skip(type);
    const length = hasLength ? header.uint32() : 0;
    const offset = start + header.pos;
    if (offset + length > to) throw new RangeError('a field runs past the end of its message');
    fields.push({ number, start, offset, end: offset + length });
  }
  return fields;
}
