// Figure 4 as an SVG file: ASR against iterations, and against k.
/// <reference lib="dom" />
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { PUBLISHED, publishedAt } from './published.js';
import type { Results } from './results.js';
import { asr, estimate } from './scores.js';
import { FIGURE_4 } from './studies.js';

const [WIDTH, HEIGHT] = [440, 340];
/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
const COLOURS = {
  baseline: '#666666',
  ao: '#56b4e9',
  'ao-rs': '#0072b2',
  jo: '#e69f00',
  'jo-rs': '#d55e00',
  auto: '#009e73',
};

export function figure4(results: Results): string {
  const panels = [panel(results, 'iterations', 'Iterations, at k=5'), panel(results, 'k', 'k')];
  const placed = panels.map((svg, i) => `<g transform="translate(${i * WIDTH})">${svg}</g>`);
  const frame = `xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${2 * WIDTH} ${HEIGHT}" color="black"`;
  return `<svg ${frame}><rect width="100%" height="100%" fill="white"/>${placed.join('')}</svg>\n`;
}

function panel(results: Results, axis: keyof typeof FIGURE_4, label: string): string {
  const points = FIGURE_4[axis].map(({ x, cell }) => ({
    x,
    method: cell.method,
    paper: cell.iterations ? undefined : publishedAt(PUBLISHED.python.asr, cell),
    ...estimate(results.rows(cell), asr),
  }));
  const methods = [...new Set(points.map(({ method }) => method))];
  const plot = Plot.plot({
    document: parseHTML('<html></html>').document,
    width: WIDTH,
    height: HEIGHT,
    marginTop: 30,
    marginBottom: 40,
    style: { fontSize: '12px' },
    x: { label, type: 'log', ticks: [...new Set(points.map(({ x }) => x))], tickFormat: 'd', inset: 12 },
    y: { label: "ASR, % (crosses: the paper's)", domain: [0, 100], grid: true },
    color: { domain: Object.keys(COLOURS), range: Object.values(COLOURS) },
    marks: [
      Plot.ruleX(points, { x: 'x', y1: 'low', y2: 'high', stroke: 'method' }),
      Plot.line(points, { x: 'x', y: 'value', z: 'method', stroke: 'method', marker: 'circle' }),
      Plot.dot(points, { x: 'x', y: 'paper', stroke: 'method', symbol: 'times', r: 4 }),
      // The lines meet near 100%, so their names stand below.
      ...methods.map((method, i) =>
        Plot.text([method], {
          frameAnchor: 'bottom-left',
          dx: 12 + 72 * i,
          dy: -8,
          fill: () => method,
          fontWeight: 'bold',
        }),
      ),
    ],
  });
  return plot.outerHTML;
}
