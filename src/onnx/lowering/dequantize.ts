// A quantised value q stands for (q - zero) unit.
import { floats, sizeOf, type Tensor } from '../graph.js';
import { toFloats } from '../numbers.js';
import type { Step } from './step.js';

/** Units and zeros are one for all, one for each index along `axis`, or one for each block along it. */
export interface Layout {
  readonly axis: number;
  readonly blockSize?: number;
}

export function dequantize(
  { dims, data }: Tensor<'float32'>,
  units: ArrayLike<number>,
  zeros: ArrayLike<number>,
  { axis, blockSize }: Layout,
): Tensor<'float32'> {
  const length = dims.at(axis) ?? 1;
  const inner = axis === -1 ? 1 : sizeOf(dims.slice(axis + 1));
  const [unitStride, zeroStride] = [Number(units.length > 1), Number(zeros.length > 1)];
  const real = floats(dims);
  for (let outer = 0, at = 0; at < data.length; outer++) {
    for (let along = 0; along < length; along++) {
      const block = blockSize ? outer * Math.ceil(length / blockSize) + Math.floor(along / blockSize) : 0;
      for (let i = 0; i < inner; i++, at++) {
        const group = blockSize ? block * inner + i : along;
        real.data[at] = (data[at]! - zeros[group * zeroStride]!) * units[group * unitStride]!;
      }
    }
  }
  return real;
}

/** The numbers that `quantised` stands for: a new constant if it is one. Either of `unit` and `zero` may be ''. */
export function realValues(
  step: Step,
  quantised: string,
  unit: string,
  zero: string,
  layout: Layout = { axis: -1 },
): string {
  const { g } = step;
  const numbers = (name: string, fallback: number) => {
    const tensor = g.known(name);
    return name ? tensor && toFloats(tensor).data : [fallback];
  };
  const [values, units, zeros] = [g.known(quantised), numbers(unit, 1), numbers(zero, 0)];
  if (values && units && zeros) {
    const isAlongAxis = [units, zeros].every(
      ({ length }) => length === 1 || length === values.dims.at(layout.axis),
    );
    step.refuseIf(!isAlongAxis && !layout.blockSize, 'scales along several axes');
    return step.constant(quantised, dequantize(toFloats(values), units, zeros, layout));
  }

  const isUniform = units?.length === 1 && zeros?.length === 1;
  step.refuseIf(
    !isUniform && (layout.axis !== -1 || layout.blockSize),
    'scales along an axis of a computed value',
  );
  const cast = g.cast(quantised, 'float32');
  const centred = zeros?.every((value) => value === 0) ? cast : g.sub(cast, g.cast(zero, 'float32'));
  return unit ? g.mul(centred, unit) : centred;
}
