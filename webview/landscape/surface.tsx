import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { argMax } from '../../src/core/lists.js';
import { useWidth } from '../chart.js';
import { drawAxes } from './axes.js';
import { type Angles, cameraFor, turned } from './camera.js';
import { drawSurface, lifter } from './draw-surface.js';
import { type Place, placesOf, type Terrain } from './grid.js';
import { Pen } from './pen.js';
import type { LossScale } from './scale.js';

export interface PlotProps extends Terrain {
  scale: LossScale;
  cursor?: Place;
  onCursor: (place?: Place) => void;
}

export const HEIGHT_TO_WIDTH = 0.8;
const DEGREES_PER_PIXEL = 0.6;
/** In pixels: a pointer that is farther from every point reads none. */
const REACH = 30;

/** A surface that turns as it is dragged. */
export function Surface(props: PlotProps & { angles: Angles; onTurn: (angles: Angles) => void }) {
  const { losses, margins, extent, scale, angles, cursor, onCursor, onTurn } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const grip = useRef({ x: 0, y: 0, angles });
  const width = useWidth(canvas);
  const theme = useThemeChanges();
  const camera = cameraFor(width, width * HEIGHT_TO_WIDTH, angles);
  const onScreen = losses && ((place: Place) => camera(lifter(losses, scale)(place)));

  useLayoutEffect(() => {
    if (!width) return;
    const pen = new Pen(canvas.current!, camera);
    const drawLabels = drawAxes(pen, extent, scale);
    if (losses) drawSurface(pen, losses, scale, margins);
    drawLabels();
  }, [width, theme, losses, scale.top, angles]);

  function follow(event: PointerEvent) {
    if (canvas.current!.hasPointerCapture(event.pointerId)) {
      const { x, y, angles: first } = grip.current;
      onTurn(turned(first, DEGREES_PER_PIXEL * (event.clientX - x), DEGREES_PER_PIXEL * (event.clientY - y)));
    } else if (onScreen) {
      const places = placesOf(losses);
      const nearness = places
        .map(onScreen)
        .map(({ x, y }) => -Math.hypot(x - event.offsetX, y - event.offsetY));
      const best = argMax(nearness);
      onCursor(nearness[best]! > -REACH ? places[best] : undefined);
    }
  }

  return (
    <>
      <canvas
        ref={canvas}
        style={{ aspectRatio: String(1 / HEIGHT_TO_WIDTH) }}
        onPointerDown={({ pointerId, clientX: x, clientY: y }) => {
          canvas.current!.setPointerCapture(pointerId);
          grip.current = { x, y, angles };
          onCursor(undefined);
        }}
        onPointerMove={follow}
      />
      {cursor && onScreen && <Cursor {...onScreen(cursor)} />}
    </>
  );
}

export function Cursor({ x, y }: { x: number; y: number }) {
  return <span class="cursor" style={{ left: `${x}px`, top: `${y}px` }} />;
}

/** Counts up with each new theme, which the editor announces by rewriting the root's style. */
function useThemeChanges(): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    const observer = new MutationObserver(() => setCount((before) => before + 1));
    observer.observe(document.documentElement, { attributeFilter: ['style'] });
    return () => observer.disconnect();
  }, []);
  return count;
}
