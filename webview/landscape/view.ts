import type { Landscape } from '../../src/core/results.js';
import type { LandscapeState } from '../../src/protocol/panel.js';
import { button, type Control } from '../controls.js';
import { element } from '../dom.js';
import { drawAxes } from './axes.js';
import { legend } from './legend.js';
import { Pen } from './pen.js';
import { lossScale } from './scale.js';
import { drawSurface } from './surface.js';

const EXPLANATION =
  'The loss of the original answer as the function’s embeddings move along the sign of the gradient (α) ' +
  'and along a random direction (β), in fractions of a typical coordinate.';

/** The loss around the function, raw beside smoothed: Figure 3 of Srikant et al. (2021). */
export class LandscapeView {
  readonly root: HTMLElement;
  private readonly raw = element('canvas');
  private readonly smoothed = element('canvas');
  private readonly status = element('span.muted');
  private readonly legend = element('div.legend.muted');
  private readonly plots: HTMLElement;
  private readonly stop: Control;
  private grid?: Landscape;

  constructor(onStop: () => void) {
    this.stop = button('Stop', 'secondary', onStop);
    this.raw.role = this.smoothed.role = 'img';
    this.plots = element(
      'div.plots',
      element('figure', element('figcaption.label', 'Raw'), this.raw),
      element('figure', element('figcaption.label', 'Smoothed'), this.smoothed),
    );
    this.root = element(
      'section.landscape',
      element('header', element('h2', 'Loss landscape'), this.status, this.stop),
      this.plots,
      this.legend,
      element('p.muted', EXPLANATION),
    );
    new ResizeObserver(() => this.draw()).observe(this.plots);
    // The editor announces a new theme by rewriting the root's style.
    new MutationObserver(() => this.draw()).observe(document.documentElement, { attributeFilter: ['style'] });
  }

  show(state: LandscapeState): void {
    this.grid = state.grid;
    this.status.textContent = statusLine(state);
    this.stop.hidden = state.status !== 'running';
    this.plots.hidden = !state.grid && state.status !== 'running';
    this.root.ariaBusy = String(state.status === 'running');
    this.legend.replaceChildren(...(state.grid ? legend(lossScale(state.grid)) : []));
    this.draw();
  }

  private draw(): void {
    this.plot(this.raw, 'Raw', this.grid?.raw, this.grid?.flipped);
    this.plot(this.smoothed, 'Smoothed', this.grid?.smoothed);
  }

  private plot(canvas: HTMLCanvasElement, name: string, losses?: number[][], flipped?: boolean[][]): void {
    const pen = new Pen(canvas);
    canvas.ariaLabel = `${name} loss, ${losses ? range(losses.flat()) : 'not computed'}`;
    if (!this.grid) return;
    const scale = lossScale(this.grid);
    drawAxes(pen, this.grid.steps.at(-1)!, scale);
    if (losses) drawSurface(pen, losses, scale, flipped);
  }
}

function range(losses: number[]): string {
  return `from ${Math.min(...losses).toFixed(2)} to ${Math.max(...losses).toFixed(2)}`;
}

function statusLine({ status, grid, failure }: LandscapeState): string {
  if (status === 'failed') return `Failed: ${failure ?? 'see the log'}`;
  if (!grid) return status === 'running' ? 'Evaluating the model…' : 'Stopped';
  const size = `${grid.steps.length} × ${grid.steps.length} points`;
  const samples = `${grid.samples} noisy ${grid.samples === 1 ? 'sample' : 'samples'}`;
  const suffix = { running: '…', stopped: ' (stopped)', done: '' }[status];
  return `${size}, ${samples}${suffix}`;
}
