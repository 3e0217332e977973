import { scaleLinear } from 'd3-scale';
import { interpolateViridis } from 'd3-scale-chromatic';

/** One scale for every plot of a section and its legend, so that a height or a colour means the same loss in each. */
export interface LossScale {
  /** From 0 at the floor of a plot to 1 at its top. */
  height(loss: number): number;
  top: number;
  ticks: { loss: number; label: string }[];
}

const TICKS = 4;

export function lossScale(losses: readonly number[]): LossScale {
  const height = scaleLinear()
    .domain([0, Math.max(0, ...losses) || 1])
    .nice(TICKS);
  const format = height.tickFormat(TICKS);
  return {
    height,
    top: height.domain()[1]!,
    ticks: height.ticks(TICKS).map((loss) => ({ loss, label: format(loss) })),
  };
}

/** Leaves out the darkest tenth of the palette, which a dark theme would swallow. */
export function colourAt(height: number): string {
  return interpolateViridis(0.1 + 0.9 * height);
}

/** These sit on the palette, not on the page, so they are the same in every theme. */
export const MARKS = { light: '#ffffff', flipped: '#ff5d73', dark: '#1b1b2f' };
