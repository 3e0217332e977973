import { element } from '../dom.js';
import { colourAt, type LossScale } from './scale.js';
import { MARKS } from './surface.js';

const GRADIENT_STOPS = 12;

export function legend(scale: LossScale): HTMLElement[] {
  const colours = Array.from({ length: GRADIENT_STOPS + 1 }, (_, i) => colourAt(i / GRADIENT_STOPS));
  const ramp = element('span.ramp');
  ramp.style.background = `linear-gradient(to right, ${colours.join()})`;
  return [
    element('span', 'loss', element('span.ramp-key', '0', ramp, scale.ticks.at(-1)!.label)),
    element('span', mark('original'), 'your code'),
    element('span', mark('flipped'), 'the answer changes'),
  ];
}

function mark(kind: 'original' | 'flipped'): HTMLElement {
  const dot = element(`span.mark.${kind}`);
  dot.style.background = MARKS[kind];
  dot.style.borderColor = MARKS.outline;
  return dot;
}
