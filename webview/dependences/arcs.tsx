// The lines on either side of the statements. A picture of the page copies them without the style sheet.
import { groupBy } from '../../src/core/collections.js';
import type { Dependences, Swap } from '../../src/core/inspection.js';

export const ROW_HEIGHT = 24;
const middleOf = (row: number) => (row + 0.5) * ROW_HEIGHT;

export const STROKES = {
  flow: { stroke: 'var(--vscode-charts-blue)', 'stroke-width': 1.6 },
  reuse: { stroke: 'var(--vscode-charts-purple)', 'stroke-width': 1.6, 'stroke-dasharray': '5 2' },
  control: { stroke: 'currentColor', 'stroke-width': 1.1, 'stroke-dasharray': '1.5 2.5' },
  proved: { stroke: 'var(--vscode-charts-green)', 'stroke-width': 2 },
  unproven: { stroke: 'var(--vscode-charts-yellow)', 'stroke-width': 2, 'stroke-dasharray': '3 2' },
};
export type Stroke = keyof typeof STROKES;

/** One arrow for each pair of statements, drawn as the strongest of their dependences. */
export function Arcs({ graph, active }: { graph: Dependences; active?: number }) {
  const width = 96;
  const pairs = [...groupBy(graph.edges, ({ from, to }) => `${from} ${to}`)];
  const longest = Math.max(4, ...graph.edges.map(({ from, to }) => to - from));
  return (
    <svg width={width} height={graph.statements.length * ROW_HEIGHT} fill="none" aria-hidden="true">
      {pairs.map(([key, edges]) => {
        const { from, to } = edges[0]!;
        const kinds = edges.map(({ kind }) => kind);
        const kind = kinds.includes('read-after-write')
          ? 'flow'
          : kinds.some((each) => each !== 'control')
            ? 'reuse'
            : 'control';
        const [start, end] = [middleOf(from) + 3, middleOf(to) - 3];
        const reach = (width - 10) * ((to - from) / longest) ** 0.7;
        const isLit = active === from || active === to;
        const opacity = active === undefined ? (kind === 'control' ? 0.5 : 0.9) : isLit ? 1 : 0.12;
        return (
          <g key={key} class="arc" opacity={opacity}>
            <path
              {...STROKES[kind]}
              d={`M${width - 2},${start}h-5A${reach},${(end - start) / 2} 0 0 0 ${width - 7},${end}`}
            />
            <path fill={STROKES[kind].stroke} d={`M${width - 1},${end}l-7,-3v6z`} />
          </g>
        );
      })}
    </svg>
  );
}

/** A double arrow between two statements that may swap. */
export function SwapArrows({ graph, swaps }: { graph: Dependences; swaps: Swap[] }) {
  const deepest = Math.max(0, ...graph.statements.map(({ depth }) => depth));
  const step = 5;
  return (
    <svg
      width={24 + step * deepest}
      height={graph.statements.length * ROW_HEIGHT}
      fill="none"
      aria-hidden="true"
    >
      {swaps.map(({ first, second, status }) => {
        const stroke = STROKES[status as Stroke];
        const [top, bottom] = [middleOf(first) + 4, middleOf(second) - 4];
        // An outer pair reaches around the pairs inside it.
        const across = 6 + step * (deepest - graph.statements[first]!.depth);
        return (
          <g key={first}>
            <path {...stroke} d={`M8,${top}h${across - 4}q6,0 6,6V${bottom - 6}q0,6 -6,6H8`} />
            <path fill={stroke.stroke} d={`M1,${top}l7,-3.5v7zM1,${bottom}l7,-3.5v7z`} />
          </g>
        );
      })}
    </svg>
  );
}

export function StrokeKey({ kind }: { kind: Stroke }) {
  return (
    <svg width="20" height="8" aria-hidden="true">
      <path {...STROKES[kind]} d="M0,4h20" />
    </svg>
  );
}
