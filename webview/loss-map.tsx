import { useState } from 'preact/hooks';
import { draftOf } from '../src/protocol/panel.js';
import { roving } from './keys.js';
import { Legend } from './legend.js';
import { colourAt, lossScale, MARKS } from './landscape/scale.js';
import { useOpening, useStore } from './store.js';
import { TaskBar } from './tasks.js';
import { siteText } from './words.js';
import './loss-map.css';

/** The loss of single edits, site by word. It needs no gradients. */
export function LossMapSection() {
  const { state, revise } = useStore();
  const labels = useOpening().sites;
  const [focused, setFocused] = useState('0 0');
  const { sites = [], words = [], rows = [] } = state.lossMap?.data ?? {};
  const scale = lossScale(rows.flat().map((cell) => cell?.loss ?? 0));
  const met = state.report.hasTarget ? 'the target is reached' : 'the answer changes';
  const [only, ...others] = state.draft.rows.filter(({ on }) => on);

  function cell(site: number, row: number, word: string, column: number) {
    const score = rows[row]?.[column];
    if (score === undefined) return <span class="cell" />;
    const id = `${row} ${column}`;
    const height = score ? scale.height(score.loss) : 0;
    const outcome = score
      ? `loss ${score.loss.toFixed(2)}${score.flipped ? `, ${met}` : ''}`
      : 'not a legal word here';
    const label = `${siteText(labels[site]!)} → ${word}: ${outcome}`;
    return (
      <button
        class="cell"
        style={score ? { background: colourAt(height), color: height > 0.55 ? MARKS.dark : MARKS.light } : {}}
        title={label}
        aria-label={label}
        aria-disabled={!score}
        aria-current={!others.length && only?.site === site && only.choice === word}
        tabIndex={id === focused ? 0 : -1}
        onFocus={() => setFocused(id)}
        onClick={() => score && revise(draftOf([{ site, choice: word }]))}
      >
        {score ? score.loss.toFixed(scale.top > 99 ? 0 : scale.top > 1 ? 1 : 2) : '–'}
        {score?.flipped && <Flag />}
      </button>
    );
  }

  return (
    <section class="loss-map" aria-busy={state.lossMap?.status === 'running'}>
      <div class="spread toolbar">
        <span class="muted">The loss with one word at one site. Choose a cell to make that edit.</span>
        <TaskBar tasks={['lossMap']} ask="Map the loss" />
      </div>
      {state.lossMap?.status === 'done' && !sites.length && (
        <p>No edit of the chosen kinds takes a word here.</p>
      )}
      {sites.length > 0 && (
        <>
          <div class="scrolling">
            <table onKeyDown={roving(words.length)}>
              <thead>
                <tr>
                  <td />
                  {words.map((word) => (
                    <th key={word} scope="col">
                      <span>{word}</span>
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {sites.map((site, row) => (
                  <tr key={site}>
                    <th scope="row" title={siteText(labels[site]!)}>
                      {siteText(labels[site]!)}
                    </th>
                    {words.map((word, column) => (
                      <td key={word}>{cell(site, row, word, column)}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
          <Legend name="loss" top={scale.top}>
            <span>
              <Flag /> {met}
            </span>
          </Legend>
        </>
      )}
    </section>
  );
}

function Flag() {
  return <span class="flag" style={{ background: MARKS.flipped, borderColor: MARKS.dark }} />;
}
