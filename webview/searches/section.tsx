import { counted } from '../../src/core/counted.js';
import { METHOD_SUMMARIES } from '../../src/core/methods.js';
import { Chart } from '../chart.js';
import { Switch } from '../controls.js';
import { Legend } from '../legend.js';
import { useKept, useOpening, useStore } from '../store.js';
import { TaskBar } from '../tasks.js';
import { type Axis, FAINTEST, lossChart, weightChart } from './charts.js';
import { COLOURS, type Method, methodsFor, type Step, stepsOf } from './methods.js';
import './searches.css';

const AXES: Record<Axis, string> = { iteration: 'By iteration', queries: 'By queries' };

/** The loss by iteration and the weights of sites, for any of the methods. */
export function SearchesSection() {
  const { state } = useStore();
  const opening = useOpening();
  const { report } = state;
  const offered = methodsFor(opening);
  const first = offered.find((method) => method === report.method) ?? offered[0]!;
  const [ticked, setTicked] = useKept<Method[]>(`methods beside ${first}`, [first]);
  const [axis, setAxis] = useKept<Axis>('search axis', 'iteration');

  const chosen = offered.filter((method) => ticked.includes(method));
  const tasks = chosen.map((method) => `search ${method}` as const);
  const data = offered.map((method) => chosen.includes(method) && state[`search ${method}`]?.data);
  const runs = offered
    .map((method, i) => stepsOf(method, data[i] || [], report.hasTarget))
    .filter((run) => run.length);

  return (
    <section class="searches" aria-busy={tasks.some((task) => state[task]?.status === 'running')}>
      <div class="spread toolbar">
        <Switch label="Horizontal axis" options={AXES} value={axis} onChange={setAxis} />
        <TaskBar tasks={tasks} ask="Run" />
      </div>
      <div class="methods" role="group" aria-label="Methods">
        {offered.map((method) => (
          <label key={method} title={METHOD_SUMMARIES[method]}>
            <input
              type="checkbox"
              checked={chosen.includes(method)}
              onChange={({ currentTarget }) =>
                setTicked(
                  currentTarget.checked ? [...chosen, method] : chosen.filter((each) => each !== method),
                )
              }
            />
            <span style={{ borderColor: COLOURS[method] }}>{method}</span>
          </label>
        ))}
      </div>
      {runs.length > 0 && (
        <>
          <div role="img" aria-label={`Loss by ${axis}`}>
            <Chart options={() => lossChart(runs, axis, report.before.loss)} from={[axis, ...data]} />
          </div>
          <Summary runs={runs} />
          <div class="spread">
            <h2>Site weights by iteration</h2>
            <Legend
              name="weight"
              top={1}
              colours={[`rgb(from currentColor r g b / ${FAINTEST})`, 'currentColor']}
            />
          </div>
          {runs.map((run) => (
            <figure key={run[0]!.method} role="img" aria-label={`Site weights of ${run[0]!.method}`}>
              <figcaption class="label">{run[0]!.method}</figcaption>
              <Chart
                options={(width) => weightChart(run, opening.sites, width)}
                from={[data[offered.indexOf(run[0]!.method)]]}
              />
            </figure>
          ))}
        </>
      )}
      <p class="muted small">
        Each method runs afresh, with {counted(Math.max(1, report.edits.length), 'edit')}, and goes on past
        its first flip. A dot is an iteration’s best edit, filled if it flips; a line is the best so far. A
        site’s weight is <i>z</i> for jo and ao, and otherwise its share of the edits tried.
      </p>
    </section>
  );
}

function Summary({ runs }: { runs: Step[][] }) {
  return (
    <table class="small">
      <thead>
        <tr class="muted">
          {['Method', 'Iterations', 'Queries', 'Best loss', 'First flip by query'].map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {runs.map((run) => {
          const { method, iteration, queries, best } = run.at(-1)!;
          return (
            <tr key={method}>
              <th scope="row">{method}</th>
              <td>{iteration}</td>
              <td>{queries}</td>
              <td>{best.toFixed(2)}</td>
              <td>{run.find(({ flipped }) => flipped)?.queries ?? 'none'}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
