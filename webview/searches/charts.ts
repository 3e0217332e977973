import {
  cell,
  dot,
  gridY,
  line,
  link,
  type PlotOptions,
  pointer,
  ruleY,
  text,
  tip,
} from '@observablehq/plot';
import { groupBy } from '../../src/core/collections.js';
import { counted } from '../../src/core/counted.js';
import type { SiteLabel } from '../../src/core/inspection.js';
import { rankedBy, sum } from '../../src/core/lists.js';
import { siteText } from '../words.js';
import { COLOURS, type Step } from './methods.js';

export type Axis = 'iteration' | 'queries';

const HEIGHT = 220;
/** The least distance between two lines' labels, as a share of the loss axis. */
const LABEL_GAP = 0.09;
/** Of the loss axis, so that rounding noise does not fill it. */
const LEAST_SPAN = 0.1;
const MOST_SITES = 6;
const LONGEST_LABEL = 22;

/** The opacity of a weight of 0. */
export const FAINTEST = 0.08;

const wholeOnly = (value: number) => (Number.isInteger(value) ? String(value) : '');

/** A dot for each iteration, and a line through each method's best so far. */
export function lossChart(runs: Step[][], axis: Axis, unedited: number): PlotOptions {
  const steps = runs.flat();
  const right = Math.max(2, ...steps.map((step) => step[axis]));
  const losses = [unedited, ...steps.map(({ loss }) => loss)];
  const [least, most] = [Math.min(...losses), Math.max(...losses)];
  const span = Math.max(most - least, LEAST_SPAN);
  let below = -Infinity;
  const ends = rankedBy(
    runs.map((run) => run.at(-1)!),
    ({ best }) => -best,
  ).map((step) => ({
    ...step,
    labelAt: (below = Math.max(step.best, below + LABEL_GAP * span)),
  }));
  const colour = ({ method }: Step) => COLOURS[method];
  const describe = (step: Step) =>
    `${step.method}, iteration ${step.iteration}\n` +
    `loss ${step.loss.toFixed(2)}${step.flipped ? ', a flip' : ''}\n` +
    counted(step.queries, 'query', 'queries');
  return {
    height: HEIGHT,
    marginLeft: 38,
    marginRight: 66,
    marginBottom: 34,
    x: {
      domain: [0, right],
      label: axis,
      labelAnchor: 'center',
      labelArrow: 'none',
      tickFormat: wholeOnly,
      tickSize: 0,
    },
    y: {
      domain: [least - 0.1 * span, Math.max(least + 1.05 * span, below)],
      label: 'loss',
      labelArrow: 'none',
      ticks: 5,
      tickSize: 0,
    },
    color: { type: 'identity' },
    marks: [
      gridY({ ticks: 5 }),
      ruleY([unedited], { strokeDasharray: '4 3', strokeOpacity: 0.7 }),
      text([unedited], {
        y: (loss: number) => loss,
        text: () => 'unedited',
        frameAnchor: 'right',
        dy: unedited === most ? -7 : 8,
        fillOpacity: 0.8,
      }),
      line(steps, { x: axis, y: 'best', z: 'method', stroke: colour, strokeWidth: 2, curve: 'step-after' }),
      link(ends, { x1: axis, y1: 'best', x2: right, y2: 'best', stroke: colour, strokeDasharray: '1 3' }),
      dot(steps, {
        x: axis,
        y: 'loss',
        r: 2.6,
        stroke: colour,
        strokeWidth: 1.2,
        fill: (step: Step) => (step.flipped ? colour(step) : 'none'),
      }),
      text(ends, {
        x: right,
        y: 'labelAt',
        text: 'method',
        fill: colour,
        textAnchor: 'start',
        dx: 7,
        fontWeight: 600,
      }),
      tip(steps, pointer({ x: axis, y: 'loss', title: describe })),
    ],
  };
}

/** The sites that a method weighed most, by iteration. */
export function weightChart(run: Step[], labels: SiteLabel[], width: number): PlotOptions {
  const weights = run.flatMap(({ iteration, weights }) => weights.map((each) => ({ ...each, iteration })));
  const sites = rankedBy([...groupBy(weights, ({ site }) => site)], ([, all]) =>
    sum(all.map(({ weight }) => weight)),
  )
    .slice(0, MOST_SITES)
    .map(([site]) => site);
  const cells = sites.flatMap((site) =>
    run.map(({ iteration, weights }) => ({
      site,
      iteration,
      weight: weights.find((each) => each.site === site)?.weight ?? 0,
    })),
  );
  const nameOf = (site: number) => siteText(labels[site]!);
  const marginLeft = 140;
  const every = [1, 2, 5, 10, 20, 50].find((step) => step * (width - marginLeft) > 28 * run.length) ?? 100;
  return {
    height: 22 + 17 * sites.length,
    ...{ marginLeft, marginRight: 6, marginTop: 0, marginBottom: 22 },
    x: {
      label: null,
      tickSize: 0,
      padding: 0,
      round: false,
      ticks: run.map(({ iteration }) => iteration).filter((at) => at % every === 0),
    },
    y: {
      domain: sites,
      padding: 0,
      label: null,
      tickSize: 0,
      tickFormat: (site: number) => clipped(nameOf(site)),
    },
    marks: [
      cell(cells, {
        x: 'iteration',
        y: 'site',
        fill: COLOURS[run[0]!.method],
        fillOpacity: ({ weight }: (typeof cells)[number]) => FAINTEST + (1 - FAINTEST) * weight,
        inset: run.length > 60 ? 0 : 1,
        title: ({ site, iteration, weight }: (typeof cells)[number]) =>
          `${nameOf(site)}\niteration ${iteration}: weight ${weight.toFixed(2)}`,
      }),
    ],
  };
}

/** It keeps the start of the name, and the line. */
function clipped(label: string): string {
  if (label.length <= LONGEST_LABEL) return label;
  const line = label.slice(label.lastIndexOf(','));
  return `${label.slice(0, LONGEST_LABEL - line.length - 1)}…${line}`;
}
