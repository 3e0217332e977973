import { h, type Children } from './preact.js';
import { range, sum } from '../../core/lists.js';
import { percent } from '../describe.js';
import type { AuditSummary } from '../summary.js';
import type { Survey } from './survey.js';

const MOST_BARS = 10;

type Bar = readonly [label: string, count: number, outOf: number, fullLength?: number];

export function breakdowns({ attacked, flipped, byAnswer = [] }: AuditSummary, k: unknown, survey: Survey) {
  const kinds = survey.kinds.ranked().map(([kind, count]): Bar => [kind, count, flipped]);
  const words = survey.words
    .ranked()
    .slice(0, MOST_BARS)
    .map(([word, count], _, [first]): Bar => [word, count, flipped, first![1]]);
  const byLanguage = survey.attacked
    .ranked()
    .map(([language, count]): Bar => [language, survey.flipped.get(language) ?? 0, count]);
  const answers = byAnswer.slice(0, MOST_BARS).map((of): Bar => [of.answer, of.flipped, of.attacked]);
  return h(
    'div',
    { class: 'charts' },
    comparison('By answer', 'Functions flipped, of those that first got the answer', answers),
    comparison('Flip rate against k', 'Functions flipped by at most k edits', againstK(k, survey, attacked)),
    comparison('By language', 'Functions flipped, of those attacked', byLanguage),
    chart('By kind of edit', 'Flips that use the kind', kinds),
    chart('Most harmful words', 'Flips that write the word, drawn against the first', words),
  );
}

/** One bar alone would only repeat the flip rate. */
const comparison: typeof chart = (title, caption, bars) =>
  bars.length > 1 ? chart(title, caption, bars) : [];

/** A flip is cut to the fewest of its edits, so one audit shows every smaller k as well. */
function againstK(k: unknown, { sizes }: Survey, attacked: number): Bar[] {
  const most = typeof k === 'number' ? k : Math.max(1, ...sizes.keys());
  const steps = [...range(Math.min(most, MOST_BARS) - 1).map((i) => i + 1), most];
  return steps.map((step) => [
    `k = ${step}`,
    sum([...sizes].map(([size, flips]) => (size <= step ? flips : 0))),
    attacked,
  ]);
}

function chart(title: string, caption: string, bars: readonly Bar[]): Children {
  if (!bars.length) return [];
  return h(
    'section',
    { class: 'card' },
    h('h2', null, title),
    h('p', { class: 'quiet' }, caption),
    h('table', { class: 'bars' }, h('tbody', null, bars.map(barRow))),
  );
}

/** The policy forbids inline styles, so a bar's length is an attribute of a drawing. */
function barRow([label, count, outOf, fullLength = outOf]: Bar) {
  const shareOf = (whole: number) => percent(whole && count / whole);
  return h(
    'tr',
    null,
    h('th', { scope: 'row' }, label),
    h(
      'td',
      null,
      h('svg', { 'aria-hidden': 'true' }, h('rect', { width: shareOf(fullLength), height: '100%' })),
    ),
    h('td', null, shareOf(outOf)),
    h('td', { class: 'quiet' }, `${count.toLocaleString('en')}/${outOf.toLocaleString('en')}`),
  );
}
