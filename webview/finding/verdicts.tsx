import { sum } from '../../src/core/lists.js';
import type { Prediction, Verdict } from '../../src/core/results.js';
import { useStore } from '../store.js';
import { answerText, percent } from '../words.js';
import './verdicts.css';

const BARS = 4;
const WHY_NOT_CHOSEN = 'Likelier as a whole, but the model chooses its answer one word at a time.';

/** Without a prediction, it stands for every answer that is not listed. */
type Bar = Partial<Prediction> & { confidence: number };

/** The likeliest answers before and after the edits, on one scale. */
export function Verdicts() {
  const { report, shown, opening, scoring } = useStore().state;
  const answer = opening?.data?.answer;
  const before = barsOf(report.before, opening?.data?.before ?? [], answer);
  const after = barsOf(shown.after, shown.likeliest, answer);
  const longest = Math.max(Number.MIN_VALUE, ...[...before, ...after].map(({ confidence }) => confidence));
  const toneOf = (prediction?: string) =>
    prediction === report.before.prediction ? 'old' : prediction === shown.after.prediction ? 'new' : '';

  const card = (label: string, verdict: Verdict, bars: Bar[], isStale = false) => (
    <section class={`verdict ${isStale ? 'stale' : ''}`} aria-label={label}>
      <div class="spread">
        <span class="label">{label}</span>
        <span class="muted small" title="The cross-entropy of the original answer, or of the target">
          loss {verdict.loss.toFixed(2)}
        </span>
      </div>
      <div class={`prediction ${toneOf(verdict.prediction)}`}>{answerText(verdict.prediction)}</div>
      <ol class="bars">
        {bars.map(({ prediction, confidence }, i) => (
          <li
            key={i}
            class={toneOf(prediction)}
            title={
              prediction !== undefined && confidence > verdict.confidence
                ? `${prediction}\n${WHY_NOT_CHOSEN}`
                : prediction
            }
          >
            <span class="bar" style={{ width: `${(100 * confidence) / longest}%` }} />
            <span class="answer">{prediction === undefined ? <i>any other</i> : answerText(prediction)}</span>
            <span class="share">{percent(confidence)}</span>
          </li>
        ))}
      </ol>
    </section>
  );

  return (
    <div class="verdicts" aria-busy={scoring.pending || !opening || opening.status === 'running'}>
      {card('Before', report.before, before)}
      <span class="arrow" aria-hidden="true">
        →
      </span>
      {card(
        shown.isFinding && !shown.flipped ? 'Closest attempt' : 'After',
        shown.after,
        after,
        scoring.faults.length > 0,
      )}
    </div>
  );
}

/** The model's own answer first and then its rivals. The answer whose loss is shown always has a bar. */
function barsOf(verdict: Verdict, likeliest: Prediction[], answer?: string): Bar[] {
  const bars = [verdict, ...likeliest.filter(({ prediction }) => prediction !== verdict.prediction)].slice(
    0,
    BARS,
  );
  if (answer === undefined) return bars;
  if (!bars.some(({ prediction }) => prediction === answer))
    bars.splice(BARS - 1, 1, { prediction: answer, confidence: Math.exp(-verdict.loss) });
  const rest = 1 - sum(bars.map(({ confidence }) => confidence));
  return likeliest.length || rest < 0.0001 ? bars : [...bars, { confidence: rest }];
}
