import { useState } from 'preact/hooks';
import { counted } from '../../src/core/counted.js';
import type { Landscape } from '../../src/core/results.js';
import { Switch } from '../controls.js';
import { arrowOf } from '../keys.js';
import { useKept, useStore } from '../store.js';
import { TaskBar } from '../tasks.js';
import { signed } from '../words.js';
import { FIRST_ANGLES, turned } from './camera.js';
import { Contours } from './contours.js';
import { type Grid, nearest, type Place, placeOf } from './grid.js';
import { Legend } from '../legend.js';
import { lossScale, MARKS } from './scale.js';
import { Surface } from './surface.js';
import './landscape.css';

const VIEWS = { surface: 'Surface', contours: 'Contours' };
const HINTS = {
  surface: 'Drag or use the arrow keys to turn. Hover, or hold Shift, for values.',
  contours: 'Hover or use the arrow keys for values.',
};
const DEGREES_PER_KEY = 8;

/** The loss around the function, raw beside smoothed: Figure 3 of Srikant et al. (2021). */
export function LandscapeSection() {
  const { landscape } = useStore().state;
  const [view, setView] = useKept<keyof typeof VIEWS>('landscape view', 'surface');
  const [angles, setAngles] = useKept('angles', FIRST_ANGLES);
  const [pointed, setPointed] = useState<Place>();
  const grid = landscape?.data;
  const scale = lossScale([grid?.raw ?? [], grid?.smoothed ?? []].flat(2));
  const cell = grid && pointed && nearest(grid.raw, pointed);
  const cursor = cell && placeOf(grid.raw, ...cell);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === 'Home') setAngles(FIRST_ANGLES);
    const arrow = arrowOf(event);
    if (!arrow || !grid) return;
    const [across, down] = arrow;
    if (view === 'surface' && !event.shiftKey) {
      setAngles(turned(angles, DEGREES_PER_KEY * across, DEGREES_PER_KEY * down));
    } else {
      const [row, column] = cell ?? nearest(grid.raw, [0, 0]);
      setPointed(placeOf(grid.raw, row - down, column + across));
    }
  }

  const figure = (name: string, losses?: Grid, margins?: Grid) => {
    const plot = { losses, margins, extent: grid?.steps.at(-1) ?? 0, scale, cursor, onCursor: setPointed };
    return (
      <figure>
        <figcaption class="label">{name}</figcaption>
        <div
          class={`plot ${grid ? '' : 'empty'}`}
          role="img"
          aria-label={`${name} loss, ${losses ? extentOf(losses.flat()) : 'not computed'}`}
          tabIndex={0}
          onKeyDown={onKeyDown}
          onPointerLeave={() => setPointed(undefined)}
          onBlur={() => setPointed(undefined)}
          onDblClick={() => setAngles(FIRST_ANGLES)}
        >
          {view === 'surface' ? (
            <Surface {...plot} angles={angles} onTurn={setAngles} />
          ) : (
            <Contours {...plot} />
          )}
        </div>
      </figure>
    );
  };

  return (
    <section
      class="landscape"
      aria-busy={!landscape || landscape.status === 'running' || landscape.status === 'paused'}
    >
      <div class="spread toolbar">
        <Switch label="View" options={VIEWS} value={view} onChange={setView} />
        <TaskBar tasks={['landscape']} progress={grid && progressOf(grid)} />
      </div>
      <div class="plots">
        {figure('Raw', grid?.raw, grid?.margins)}
        {figure('Smoothed', grid?.smoothed)}
      </div>
      <Legend name="loss" top={scale.top}>
        <span>
          <span class="key original" style={{ background: MARKS.light, borderColor: MARKS.dark }} /> your code
        </span>
        <span>
          <span class="key border" style={{ background: MARKS.flipped }} /> the answer changes
        </span>
      </Legend>
      <p class={`readout small ${cell ? '' : 'muted control'}`} role="status">
        {cell ? readout(grid, ...cell) : HINTS[view]}
      </p>
      <p class="muted small">
        The loss of the original answer as the function’s embeddings move along the sign of the gradient (α)
        and along a random direction (β), in fractions of a typical coordinate.
      </p>
    </section>
  );
}

function readout({ steps, raw, smoothed, flipped }: Landscape, row: number, column: number): string {
  return [
    `α ${signed(steps[column]!)}, β ${signed(steps[row]!)}`,
    `raw ${raw[row]![column]!.toFixed(2)}`,
    ...(smoothed ? [`smoothed ${smoothed[row]![column]!.toFixed(2)}`] : []),
    flipped[row]![column] ? 'the answer changes' : 'the same answer',
  ].join(' · ');
}

function extentOf(losses: number[]): string {
  return `from ${Math.min(...losses).toFixed(2)} to ${Math.max(...losses).toFixed(2)}`;
}

function progressOf({ steps, samples }: Landscape): string {
  return `${steps.length} × ${steps.length} points${samples ? `, ${counted(samples, 'noisy sample')}` : ''}`;
}
