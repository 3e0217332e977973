import { contour, dot, frame, line } from '@observablehq/plot';
import { useRef } from 'preact/hooks';
import { range } from '../../src/core/lists.js';
import { Chart, useWidth } from '../chart.js';
import { signed } from '../words.js';
import { AXIS_TITLES, cellsOf, flippedPlaces, type Place, valueAt } from './grid.js';
import { colourAt, MARKS } from './scale.js';
import { Cursor, HEIGHT_TO_WIDTH, type PlotProps } from './surface.js';

const LEVELS = 16;
const MARGINS = { marginLeft: 52, marginRight: 14, marginTop: 8, marginBottom: 36 };

/** The same values from above. */
export function Contours({ losses, margins, extent, scale, cursor, onCursor }: PlotProps) {
  const holder = useRef<HTMLDivElement>(null);
  const width = useWidth(holder);
  const height = width * HEIGHT_TO_WIDTH;
  const { marginLeft, marginRight, marginTop, marginBottom } = MARGINS;
  const [halfWidth, halfHeight] = [
    (width - marginLeft - marginRight) / 2,
    (height - marginTop - marginBottom) / 2,
  ];
  const axis = (label: string) =>
    ({
      domain: [-1, 1],
      ticks: [-1, -0.5, 0, 0.5, 1],
      tickFormat: (at: number) => signed(at * extent),
      label,
      labelAnchor: 'center',
      labelArrow: 'none',
    }) as const;

  const options = () => ({
    ...MARGINS,
    height,
    x: axis(AXIS_TITLES.alpha),
    y: axis(AXIS_TITLES.beta),
    color: { type: 'linear', domain: [0, scale.top], interpolate: colourAt } as const,
    marks: [
      losses &&
        contour({
          ...{ x1: -1, y1: -1, x2: 1, y2: 1, pixelSize: 4 },
          fill: (x: number, y: number) => valueAt(losses, [x, y]),
          thresholds: range(LEVELS).map((level) => (level * scale.top) / LEVELS - 1e-6),
          stroke: MARKS.dark,
          strokeOpacity: 0.3,
          strokeWidth: 0.75,
          clip: true,
        }),
      frame({ strokeOpacity: 0.4 }),
      line(
        cellsOf(margins ?? []).flatMap(({ border }) => border.flatMap((ends) => [...ends, [NaN, NaN]])),
        {
          stroke: MARKS.flipped,
          strokeWidth: 2.5,
        },
      ),
      dot(flippedPlaces(margins), { r: 1.8, fill: MARKS.flipped, stroke: MARKS.dark, strokeWidth: 0.6 }),
      losses && dot([[0, 0]], { r: 4.5, fill: MARKS.light, stroke: MARKS.dark }),
    ],
  });

  function follow({ clientX, clientY }: PointerEvent) {
    const { left, top } = holder.current!.getBoundingClientRect();
    const place: Place = [
      (clientX - left - marginLeft) / halfWidth - 1,
      1 - (clientY - top - marginTop) / halfHeight,
    ];
    onCursor(place.every((at) => Math.abs(at) < 1.05) ? place : undefined);
  }

  return (
    <div ref={holder} onPointerMove={follow}>
      {width > 0 && <Chart options={options} from={[losses, scale.top, height]} />}
      {cursor && losses && (
        <Cursor x={marginLeft + halfWidth * (1 + cursor[0])} y={marginTop + halfHeight * (1 - cursor[1])} />
      )}
    </div>
  );
}
