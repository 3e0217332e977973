import type { ComponentChildren } from 'preact';
import { range } from '../src/core/lists.js';
import { colourAt } from './landscape/scale.js';

const STOPS = 12;
const LOSS_COLOURS = range(STOPS + 1).map((i) => colourAt(i / STOPS));

interface Props {
  name: string;
  top: number;
  colours?: string[];
  children?: ComponentChildren;
}

/** A colour ramp from 0 to `top`, and then the keys of any marks. */
export function Legend({ name, top, colours = LOSS_COLOURS, children }: Props) {
  return (
    <div class="legend muted small">
      <span>
        {name} 0 <span class="ramp" style={{ background: `linear-gradient(to right, ${colours.join()})` }} />{' '}
        {top}
      </span>
      {children}
    </div>
  );
}
