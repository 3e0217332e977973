import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { lower } from '../../src/onnx/lowering/lower.js';
import { readGraph } from '../../src/onnx/onnx-file.js';
import { errorsOf } from './against-pytorch.js';

const EXPORTS = join(import.meta.dirname, '../fixtures/exports');

/** How far the output may be from the file's, and the gradients from those of PyTorch's unrounded model. */
const TOLERANCES: [RegExp, number, number][] = [
  [/_fp16/, 1e-3, 2e-3],
  // This level approximates Gelu.
  [/_O3/, 1e-5, 1e-3],
  // In so small a T5, rounded weights switch some Relus on or off.
  [/encoder_model_quantized/, 0.05, 0.8],
  [/_quantized|_qdq/, 0.05, 0.05],
  // Four bits move random weights by a tenth, so here it is the output that shows them to be read rightly.
  [/_q4/, 1e-5, 0.4],
  [/_int4/, 0.02, 0.4],
  [/./, 1e-5, 1e-5],
];

const files = readdirSync(EXPORTS).flatMap((family) =>
  readdirSync(join(EXPORTS, family, 'onnx'))
    .filter((file) => /^(encoder_)?model.*\.onnx$/.test(file))
    .map((file) => [family, file] as const),
);

describe('gradients equal PyTorch’s', () => {
  it.each(files)('%s, %s', async (family, file) => {
    const [, forOutput, forGradients] = TOLERANCES.find(([pattern]) => pattern.test(file))!;
    const { output, byEmbeddings, byWeight } = await errorsOf(join(EXPORTS, family), file);
    expect(output).toBeLessThan(forOutput);
    expect(byEmbeddings).toBeLessThan(forGradients);
    if (!file.includes('int4')) expect(byWeight).toBeLessThan(forGradients);
  });
});

it.each([
  ['t5/onnx/decoder_model_merged.onnx', ['encoder_attention_mask', 'input_ids', 'encoder_hidden_states']],
  ['llama/onnx/model.onnx', ['input_ids', 'attention_mask', 'position_ids']],
])('takes the cache out of %s', (file, inputs) => {
  const lowered = lower(readGraph(join(EXPORTS, file)));
  expect(lowered.inputs.map(({ name }) => name)).toEqual(inputs);
  expect(lowered.outputs).toEqual(['logits']);
});
