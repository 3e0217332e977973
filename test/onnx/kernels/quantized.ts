import { atOpset, node, rounding, type Bench, type KernelCase } from './bench.js';

const dynamic = (b: Bench) =>
  b.multiple('DynamicQuantizeLinear', [b.x(2, 3, 8)], 3) as [string, string, string];

/** Units of under 0.01 put some of the values past the limits. */
const roundTrips = (domain: string) =>
  rounding(
    ...(['uint8', 'int8'] as const).map((type): KernelCase => ({
      write: (b) => {
        const scale = [b.units(), b.q(type)];
        return b.op(`${domain}DequantizeLinear`, [
          b.op(`${domain}QuantizeLinear`, [b.mul(b.x(4, 8), 2), ...scale]),
          ...scale,
        ]);
      },
    })),
  );

const weights = [
  node((b) => [b.q('int8', 3, 4), b.units()]),
  node((b) => [b.q('uint8', 2, 3, 4), b.units(3), b.q('uint8', 3)]),
  node((b) => [b.q('int8', 3, 4), b.units(3), b.q('int8', 3)], { axis: 0 }),
  node((b) => [b.op('Gather', [b.q('uint8', 4, 5), b.ids('int64')]), b.units(), b.q('uint8')]),
];

const integerProduct = rounding({
  write: (b) => {
    const [x, unit, zero] = dynamic(b);
    return b.mul(
      b.cast(b.op('MatMulInteger', [x, b.q('int8', 8, 4), zero, b.q('int8', 4)]), 'float32'),
      unit,
    );
  },
});

/** A row of 40 has two whole blocks and a part of one. */
const blocks = (bits: number, rest: (b: Bench) => string[] = () => []) =>
  node((b) => [b.x(2, 3, 40), b.q('uint8', 5, 3, 2 * bits), b.units(15), ...rest(b)], {
    K: 40,
    N: 5,
    bits,
    block_size: 16,
  });

const gathered = { block_size: 16 };

export const QUANTIZED_CASES = {
  QuantizeLinear: roundTrips(''),
  'com.microsoft.QuantizeLinear': roundTrips('com.microsoft.'),
  'com.microsoft.DequantizeLinear': weights.slice(0, 1),
  DequantizeLinear: [
    ...weights,
    ...atOpset(
      21,
      node((b) => [b.q('int4', 5, 3), b.units(3, 3), b.q('int4', 3, 3)], { axis: 0, block_size: 2 }),
    ),
  ],
  DynamicQuantizeLinear: integerProduct,
  MatMulInteger: integerProduct,
  'com.microsoft.MatMulIntegerToFloat': rounding(
    node((b) => {
      const [x, unit, zero] = dynamic(b);
      return [x, b.q('int8', 8, 4), unit, b.units(4), zero, b.q('int8', 4), b.w(4)];
    }),
  ),
  'com.microsoft.DynamicQuantizeMatMul': rounding(
    node((b) => [b.x(2, 3, 8), b.q('int8', 8, 4), b.units(4)]),
    node((b) => [b.x(2, 3, 8), b.q('uint8', 8, 4), b.units(), b.q('uint8'), b.w(4)]),
  ),
  'com.microsoft.MatMulNBits': [
    blocks(2),
    blocks(4),
    blocks(4, (b) => [b.q('uint8', 10), '', b.w(5)]),
    blocks(4, (b) => [b.w(15)]),
    rounding(blocks(8, (b) => [b.q('uint8', 15)]))[0]!,
  ],
  'com.microsoft.GatherBlockQuantized': atOpset(
    21,
    node((b) => [b.q('int4', 4, 48), b.ids('int64'), b.units(4, 3)], gathered),
    node((b) => [b.q('uint4', 4, 48), b.ids('int64'), b.units(4, 3)], gathered),
    node((b) => [b.q('uint4', 4, 48), b.ids('int64'), b.units(4, 3), b.q('uint4', 4, 3)], gathered),
    node((b) => [b.q('uint8', 4, 24), b.ids('int64'), b.units(4, 3), b.q('uint8', 4, 2)], gathered),
    node((b) => [b.q('uint8', 4, 48), b.ids('int64'), b.units(4, 3)], { ...gathered, bits: 8 }),
  ),
  Reshape: [
    {
      write: (b: Bench) =>
        b.op(
          'com.microsoft.GatherBlockQuantized',
          [b.reshape(b.q('uint8', 4, 3, 8), 4, 24), b.ids('int64'), b.units(4, 3)],
          gathered,
        ),
    },
  ],
};
