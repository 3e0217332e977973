import { useState } from 'preact/hooks';
import { counted } from '../../src/core/counted.js';
import type { DependenceKind, Dependences, Swap } from '../../src/core/inspection.js';
import { roving } from '../keys.js';
import { useStore } from '../store.js';
import { Keeper, TaskBar } from '../tasks.js';
import { answerText } from '../words.js';
import { Arcs, ROW_HEIGHT, type Stroke, StrokeKey, SwapArrows } from './arcs.js';
import './dependences.css';

const KEYS: Record<Stroke, string> = {
  flow: 'reads a value',
  reuse: 'overwrites',
  control: 'control',
  proved: 'proved swap',
  unproven: 'unproven swap',
};

const REASONS: Record<DependenceKind, (name?: string) => string> = {
  'read-after-write': (name) => `reads ${name!} from`,
  'write-after-read': (name) => `overwrites ${name!}, read at`,
  'write-after-write': (name) => `overwrites ${name!}, written at`,
  control: () => 'must follow',
};

/** The function's dependence graph, and the statements that may swap. */
export function DependencesSection() {
  const { dependences, swapAnswers } = useStore().state;
  const graph = swapAnswers?.data ?? dependences?.data;
  return (
    <section class="dependences" aria-busy={!graph || swapAnswers?.status === 'running'}>
      <Keeper task="dependences" />
      {dependences?.failure && <p class="fault">{dependences.failure}</p>}
      {graph && (graph.statements.length ? <Graph graph={graph} /> : <p>This function has no statements.</p>)}
    </section>
  );
}

function Graph({ graph }: { graph: Dependences }) {
  const [active, setActive] = useState<number>();
  const [focused, setFocused] = useState(0);
  const swaps = graph.swaps.filter(({ status }) => status !== 'refused');
  const proved = swaps.filter(({ status }) => status === 'proved').length;
  return (
    <>
      <div class="spread toolbar">
        <span>
          {swaps.length
            ? `${counted(swaps.length, 'pair')} may swap: ${proved} proved, ${swaps.length - proved} unproven`
            : 'No two neighbours may swap'}
        </span>
        {swaps.length > 0 && <TaskBar tasks={['swapAnswers']} ask="Try the swaps" />}
      </div>
      <div class="graph">
        <Arcs graph={graph} active={active} />
        <ol aria-label="Statements" onKeyDown={roving()} onPointerLeave={() => setActive(undefined)}>
          {graph.statements.map(({ line, text, depth }, index) => (
            <li
              key={index}
              class={index === active ? 'active' : ''}
              style={{ lineHeight: `${ROW_HEIGHT}px` }}
              tabIndex={index === focused ? 0 : -1}
              onPointerEnter={() => setActive(index)}
              onFocus={() => [setActive, setFocused].forEach((set) => set(index))}
              onBlur={() => setActive(undefined)}
            >
              <span class="number muted">{line}</span>
              <code style={{ paddingLeft: `${2 * depth}ch` }}>{text}</code>
            </li>
          ))}
        </ol>
        <SwapArrows graph={graph} swaps={swaps} />
      </div>
      {graph.omitted > 0 && (
        <p class="note">{counted(graph.omitted, 'more statement is', 'more statements are')} not drawn.</p>
      )}
      <div class="legend muted small">
        {Object.entries(KEYS).map(([kind, meaning]) => (
          <span key={kind}>
            <StrokeKey kind={kind as Stroke} /> {meaning}
          </span>
        ))}
      </div>
      <p class={`readout small ${active === undefined ? 'muted control' : ''}`} role="status">
        {active === undefined
          ? 'Hover over a statement, or use the arrow keys, for what holds it in place.'
          : readout(graph, active)}
      </p>
      <ul class="swaps">
        {swaps.map((swap) => (
          <SwapRow key={swap.first} swap={swap} graph={graph} />
        ))}
      </ul>
    </>
  );
}

function SwapRow({ swap, graph }: { swap: Swap; graph: Dependences }) {
  const { before } = useStore().state.report;
  const { first, second, status, reason, prediction } = swap;
  return (
    <li class="spread">
      <span>
        Lines {graph.statements[first]!.line} and {graph.statements[second]!.line}{' '}
        {status === 'proved' ? (
          <span class="proved">✓ proved</span>
        ) : (
          <span class="unproven">⚠ unproven</span>
        )}
      </span>
      {prediction === before.prediction && <span class="muted">the answer stays</span>}
      {prediction !== undefined && prediction !== before.prediction && (
        <span>
          the answer becomes <code class="new">{answerText(prediction)}</code>
        </span>
      )}
      {reason && <span class="reason muted small">{reason}</span>}
    </li>
  );
}

function readout({ statements, edges }: Dependences, index: number): string {
  const reasons = edges
    .filter(({ to }) => to === index)
    .map(({ from, kind, name }) => `${REASONS[kind](name)} line ${statements[from]!.line}`);
  return `Line ${statements[index]!.line} ${[...new Set(reasons)].join('; ') || 'depends on no earlier statement'}.`;
}
