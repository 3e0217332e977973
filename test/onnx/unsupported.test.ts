import { describe, expect, it } from 'vitest';
import { requireRules } from '../../src/onnx/gradients/differentiate.js';
import { lower } from '../../src/onnx/lowering/lower.js';
import { UnsupportedOperators } from '../../src/onnx/unsupported.js';
import { Bench } from './kernels/bench.js';

function refused(write: (b: Bench, x: string) => string): readonly string[] {
  const b = new Bench();
  const x = b.x(2, 3, 8);
  const loss = write(b, x);
  try {
    requireRules(lower(b.build([loss])), { loss, withRespectTo: [x] });
    return [];
  } catch (error) {
    if (error instanceof UnsupportedOperators) return error.operators;
    throw error;
  }
}

describe('what has no gradient is named', () => {
  const attention = (b: Bench, inputs: string[], attributes = {}) =>
    b.multiple('com.microsoft.MultiHeadAttention', inputs, 2, { num_heads: 2, ...attributes });

  it('an operator, standard or not', () => {
    expect(refused((b, x) => b.op('Sinh', [b.op('Cosh', [x])]))).toEqual(['Cosh', 'Sinh']);
    expect(refused((b, x) => b.op('com.microsoft.MoE', [x]))).toEqual(['com.microsoft.MoE']);
  });

  it('an attribute, input or output that the lowering does not know', () => {
    const op = 'com.microsoft.MultiHeadAttention';
    expect(refused((b, x) => attention(b, [x, x, x], { novelty: 0 })[0]!)).toEqual([]);
    expect(refused((b, x) => attention(b, [x, x, x], { novelty: 1 })[0]!)).toEqual([`${op} with novelty`]);
    expect(refused((b, x) => attention(b, [x, x, x, '', '', '', x])[0]!)).toEqual([`${op} with input 7`]);
    const narrow = (b: Bench, x: string) => b.op('Attention', [x, x, x], { right_window_size: 0 });
    expect(refused(narrow)).toEqual(['Attention with right_window_size']);
    expect(refused((b, x) => attention(b, [x, x, x])[1]!)).toEqual([`${op} with output 2`]);
  });

  it('an output that the rule does not know, or a cast that lowering would have removed', () => {
    const mean = (b: Bench, x: string) => b.multiple('LayerNormalization', [x, b.w(8)], 2)[1]!;
    expect(refused(mean)).toEqual(['LayerNormalization with output 2']);
    const b = new Bench();
    const x = b.x(2);
    const loss = b.cast(b.cast(x, 'float64'), 'float32');
    expect(() => requireRules(b.build([loss]), { loss, withRespectTo: [x] })).toThrow(
      'Cast with a float type',
    );
  });

  it('a branch that reads the value, whose gradient would otherwise pass for zero', () => {
    const branching = (b: Bench, x: string) => {
      const branch = () => b.subgraph([], () => [b.op('Neg', [x])]);
      return b.op('If', [b.op('Less', [b.x(), 0])], { then_branch: branch(), else_branch: branch() });
    };
    expect(refused(branching)).toEqual(['If']);
  });
});
