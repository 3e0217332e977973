// Reads the narrow and packed element types as plain numbers.
import { floats, sizeOf, type Tensor } from './graph.js';

export function toFloats({ type, dims, data }: Tensor): Tensor<'float32'> {
  if (type === 'float32') return floats(dims, data as Float32Array);
  if (type === 'int64') return floats(dims, Float32Array.from(data as BigInt64Array, Number));
  const numbers = data as ArrayLike<number>;
  if (type === 'bfloat16')
    return floats(dims, new Float32Array(new Uint32Array(numbers).map((bits) => bits << 16).buffer));
  if (type === 'float16') return floats(dims, widenHalves(numbers));
  if (type === 'int4' || type === 'uint4')
    return floats(dims, unpack(numbers, 4, type === 'int4').subarray(0, sizeOf(dims)));
  return floats(dims, new Float32Array(numbers));
}

/** Splits each byte into integers of `bits` bits, the lowest first. */
export function unpack(bytes: ArrayLike<number>, bits: number, isSigned = false): Float32Array {
  const values = new Float32Array((bytes.length * 8) / bits);
  const mask = (1 << bits) - 1;
  const sign = isSigned ? 1 << (bits - 1) : 0;
  for (let i = 0, at = 0; i < bytes.length; i++) {
    for (let shift = 0; shift < 8; shift += bits)
      values[at++] = (((bytes[i]! >> shift) & mask) ^ sign) - sign;
  }
  return values;
}

let everyHalf: Float32Array | undefined;

function widenHalves(halves: ArrayLike<number>): Float32Array {
  everyHalf ??= new Float32Array(1 << 16).map((_, bits) => (bits >> 15 ? -1 : 1) * magnitudeOf(bits));
  const values = new Float32Array(halves.length);
  for (let i = 0; i < values.length; i++) values[i] = everyHalf[halves[i]!]!;
  return values;
}

function magnitudeOf(half: number): number {
  const [exponent, fraction] = [(half >> 10) & 31, (half & 1023) / 1024];
  if (exponent === 31) return fraction ? NaN : Infinity;
  return exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14;
}
