import { realValues } from '../dequantize.js';
import type { Lowering, Step } from '../step.js';

/** The default of the runtime's own operators. */
const SMALL_EPSILON = 1e-12;

// scale x / √(mean(x²) + epsilon)
function rootMeanSquare(step: Step, x: string, scale: string, usualEpsilon: number): string {
  const { g } = step;
  step.refuseIf(step.integer('axis', -1) !== -1, 'axis');
  const meanSquare = g.op('ReduceMean', [g.op('Pow', [x, 2]), g.list(-1)]);
  return g.mul(g.div(x, g.op('Sqrt', [g.add(meanSquare, step.float('epsilon', usualEpsilon))])), scale);
}

function layerNorm(step: Step, x: string, scale: string, shift: string): string {
  const epsilon = { float: step.float('epsilon', SMALL_EPSILON) };
  // An empty name for the shift crashes the runtime.
  return step.g.op('LayerNormalization', [x, scale, shift].filter(Boolean), { epsilon });
}

const rmsNorm: Lowering = (step) => {
  const { x, scale } = step.inputs('x', 'scale');
  return rootMeanSquare(step, x, scale, 1e-5);
};

const EMBEDDING_INPUTS = [
  'ids',
  'segmentIds',
  'words',
  'places',
  'segments',
  'scale',
  'shift',
  'mask',
] as const;

/** BERT's first layer. It gives the vectors, each row's length, and the vectors before the norm. */
function embed(
  step: Step,
  inputs: Record<(typeof EMBEDDING_INPUTS)[number], string>,
  placeIds = '',
): string[] {
  const { g } = step;
  const { ids, segmentIds, words, places, segments, scale, shift, mask } = inputs;
  const sum = step.plus(
    g.op('Gather', [words, ids]),
    g.op('Gather', [places, placeIds || g.positions(ids, 1)]),
    segments && g.op('Gather', [segments, segmentIds]),
  );
  return [layerNorm(step, sum, scale, shift), mask && g.sum(mask, [1], false), sum];
}

export const NORM_LOWERINGS = {
  RMSNormalization: rmsNorm,
  SimplifiedLayerNormalization: rmsNorm,

  'com.microsoft.SkipLayerNormalization': (step) => {
    const { x, skip, scale, shift, bias } = step.inputs('x', 'skip', 'scale', 'shift', 'bias');
    const sum = step.plus(x, skip, bias);
    return [layerNorm(step, sum, scale, shift), '', '', sum];
  },

  'com.microsoft.SkipSimplifiedLayerNormalization': (step) => {
    const { x, skip, scale, bias } = step.inputs('x', 'skip', 'scale', 'bias');
    const sum = step.plus(x, skip, bias);
    return [rootMeanSquare(step, sum, scale, SMALL_EPSILON), '', '', sum];
  },

  'com.microsoft.EmbedLayerNormalization': (step) => {
    const inputs = step.inputs(...EMBEDDING_INPUTS, 'placeIds');
    return embed(step, inputs, inputs.placeIds);
  },

  'com.microsoft.QEmbedLayerNormalization': (step) => {
    const weights = ['words', 'places', 'segments', 'scale', 'shift'] as const;
    const each = <Part extends string>(part: Part) => weights.map((name) => `${name} ${part}` as const);
    const inputs = step.inputs(...EMBEDDING_INPUTS, ...each('unit'), ...each('zero'));
    for (const name of weights) {
      inputs[name] &&= realValues(step, inputs[name], inputs[`${name} unit`], inputs[`${name} zero`]);
    }
    return embed(step, inputs);
  },
} satisfies Record<string, Lowering>;
