import type { Sensitivity } from '../../core/sensitivity.js';

export type HeatLevel = 'High' | 'Medium' | 'Low';

/** How many times less likely a name makes the model's answer. */
const TIMES = { high: 20, medium: 3 };
/** In probability. */
const NOTABLE_LOSS = 0.1;

/** Ratios alone suit a model with countless answers. One with two labels changes its mind at a ratio under 2. */
export function heatLevelOf({ worst }: Pick<Sensitivity, 'worst'>): HeatLevel {
  const { lossRise, confidence } = worst[0]!;
  const times = Math.exp(lossRise);
  const flips = worst.filter(({ flipped }) => flipped);
  if (times >= TIMES.high || flips.some((flip) => flip.confidence > 0.5)) return 'High';
  // Without a flip, the confidence is what the original answer has left.
  return times >= TIMES.medium || flips.length || confidence * (times - 1) >= NOTABLE_LOSS ? 'Medium' : 'Low';
}
