import { scaleLinear } from 'd3-scale';
import { interpolateViridis } from 'd3-scale-chromatic';
import type { Landscape } from '../../src/core/results.js';

/** One scale for both surfaces and the legend, so that a height or a colour means the same loss in each. */
export interface LossScale {
  /** From 0 at the floor of a plot to 1 at its top. */
  height(loss: number): number;
  ticks: { loss: number; label: string }[];
}

const TICKS = 4;

export function lossScale({ raw, smoothed = [] }: Landscape): LossScale {
  const highest = Math.max(...raw.flat(), ...smoothed.flat());
  const height = scaleLinear()
    .domain([0, highest || 1])
    .nice(TICKS);
  const format = height.tickFormat(TICKS);
  return { height, ticks: height.ticks(TICKS).map((loss) => ({ loss, label: format(loss) })) };
}

/** Leaves out the darkest tenth of the palette, which a dark theme would swallow. */
export function colourAt(height: number): string {
  return interpolateViridis(0.1 + 0.9 * height);
}
