import { range } from '../../../core/lists.js';
import type { GraphBuilder } from '../../builder.js';
import { floatAttribute, integerAttribute, sumBroadcast, unbroadcast, type Rule } from '../rule.js';

function swapLastAxes(g: GraphBuilder, x: string, rank: number): string {
  return g.transpose(x, [...range(rank - 2), rank - 1, rank - 2]);
}

export const PRODUCT_RULES = {
  // dy bᵀ, and aᵀ dy
  MatMul: ({ g, a, b, y, dy, dims }) => {
    // A vector operand is a matrix of one row (on the left) or one column (on the right).
    const [leftIsVector, rightIsVector] = [dims(a).length === 1, dims(b).length === 1];
    const left = leftIsVector ? g.unsqueeze(a, 0) : a;
    const right = rightIsVector ? g.unsqueeze(b, 1) : b;
    const leftDims = leftIsVector ? [1, ...dims(a)] : dims(a);
    const rightDims = rightIsVector ? [...dims(b), 1] : dims(b);
    const dropped = [...(leftIsVector ? [-2] : []), ...(rightIsVector ? [-1] : [])];
    const product = dropped.length ? g.unsqueeze(dy, ...dropped) : dy;
    const batch = dims(y).slice(0, dims(y).length + dropped.length - 2);

    const reduce = (gradient: string, operand: string, matrixDims: readonly number[]) => {
      const summed = sumBroadcast(g, gradient, [...batch, ...matrixDims.slice(-2)], matrixDims);
      return dims(operand).length === 1 ? g.reshape(summed, -1) : summed;
    };
    const rows = (x: string) => g.op('Flatten', [x], { axis: -1 });
    return [
      () => reduce(g.matMul(product, swapLastAxes(g, right, rightDims.length)), a, leftDims),
      // For a weight matrix, one product over all rows replaces one per example and a sum.
      () =>
        dims(b).length === 2
          ? g.op('Gemm', [rows(left), rows(product)], { transA: 1 })
          : reduce(g.matMul(swapLastAxes(g, left, leftDims.length), product), b, rightDims),
    ];
  },

  // y = alpha a b + beta c, where a and b may each be stored transposed
  Gemm: (step) => {
    const { g, a, b, dy, node } = step;
    const [transA, transB] = [integerAttribute(step, 'transA', 0), integerAttribute(step, 'transB', 0)];
    const alpha = { float: floatAttribute(step, 'alpha', 1) };
    const gemm = (left: string, transA: number, right: string, transB: number) =>
      g.op('Gemm', [left, right], { transA, transB, alpha });
    return [
      () => (transA ? gemm(b, transB, dy, 1) : gemm(dy, 0, b, 1 - transB)),
      () => (transB ? gemm(dy, 1, a, transA) : gemm(a, 1 - transA, dy, 0)),
      () => g.mul(unbroadcast(step, dy, node.inputs[2]!), floatAttribute(step, 'beta', 1)),
    ];
  },
} satisfies Record<string, Rule>;
