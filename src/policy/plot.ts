// Curves over the steps of training, as an SVG file that stands alone.
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import type { StepRecord } from './checkpoint.js';

export interface Point {
  readonly curve: string;
  readonly step: number;
  readonly value: number;
}

/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00'];

export function rewardPlot(history: readonly StepRecord[]): string {
  const points = history.flatMap(({ reward, standard, robust }, i) =>
    Object.entries({ total: reward, tests: standard, penalty: robust }).map(([curve, value]) => ({
      curve,
      step: i + 1,
      value,
    })),
  );
  return curvesPlot(points, "Mean reward of a step's samples");
}

export function curvesPlot(points: readonly Point[], label: string): string {
  const curves = [...new Set(points.map(({ curve }) => curve))];
  const { document } = parseHTML('<html></html>') as { document: never };
  const plot = Plot.plot({
    document,
    width: 720,
    height: 340,
    marginTop: 34,
    marginBottom: 40,
    marginRight: 130,
    style: { fontSize: '12px', background: 'white', color: 'black' },
    x: { label: 'Step', interval: 1, type: 'linear', tickFormat: 'd' },
    y: { label, grid: true, nice: true },
    color: { domain: curves, range: COLOURS },
    marks: [
      Plot.line(points, { x: 'step', y: 'value', z: 'curve', stroke: 'curve' }),
      // Curves may end at the same height, so their names stand in a list.
      ...curves.map((curve, i) =>
        Plot.text([curve], {
          frameAnchor: 'top-right',
          textAnchor: 'start',
          dx: 12,
          dy: 18 * i,
          fill: () => curve,
          fontWeight: 'bold',
        }),
      ),
    ],
  }) as { outerHTML: string };
  return `${plot.outerHTML.replace('<svg', '<svg xmlns="http://www.w3.org/2000/svg"')}\n`;
}
