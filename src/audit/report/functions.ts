// The list of attacked functions. webview/audit-report/main.ts filters it by the rows' data attributes.
import { h } from './preact.js';
import { counted } from '../../core/counted.js';
import type { Verdict } from '../../core/results.js';
import { describeEdit, percent } from '../describe.js';
import { lineInFile, type AuditResult } from '../result.js';
import { diffOf } from './diff.js';
import type { Survey } from './survey.js';

export function filters({ attacked, kinds, folder }: Survey) {
  const choice = (name: string, any: string, values: Iterable<string>) =>
    h(
      'select',
      { name, 'aria-label': name },
      h('option', { value: '' }, any),
      ...[...values].sort().map((value) => h('option', null, value)),
    );
  return h(
    'section',
    { id: 'filters' },
    h('h2', null, 'Functions ', h('output', { class: 'quiet' }), h('small', null, folder && ` in ${folder}`)),
    h('input', {
      type: 'search',
      placeholder: 'Search names, files, answers and edits',
      'aria-label': 'Search',
    }),
    choice('outcome', 'Any outcome', ['flipped', 'held']),
    choice('language', 'Any language', attacked.keys()),
    choice('kind', 'Any kind', kinds.keys()),
  );
}

export function functionRow(result: AuditResult, { folder }: Survey, hidden: boolean) {
  const { before, after, flipped, edits, language } = result;
  const outcome = flipped ? 'flipped' : 'held';
  const kind = edits.map((edit) => edit.kind).join(' ');
  return h(
    'details',
    { hidden, 'data-outcome': outcome, 'data-language': language, 'data-kind': kind },
    h(
      'summary',
      null,
      h('span', { class: 'outcome' }, outcome),
      h(
        'span',
        null,
        h('b', null, result.function),
        ' ',
        h('small', null, `${result.file.slice(folder.length)}:${lineInFile(result)}`),
      ),
      h('span', { class: 'answers' }, answer(before), edits.length ? [' → ', answer(after)] : []),
    ),
    h('p', null, story(result)),
    edits.length ? diffOf(result) : [],
  );
}

const answer = ({ prediction, confidence }: Verdict) => [
  h('q', null, prediction),
  ' ',
  h('small', null, percent(confidence)),
];

function story({ flipped, edits, stopped, label, truth, unseen, queries }: AuditResult): string {
  return [
    edits.length
      ? `${flipped ? 'Edits' : 'Closest attempt'}: ${edits.map(describeEdit).join('; ')}`
      : 'No edit changed what the model reads, or none was tried in time',
    label !== undefined &&
      `The label is ${label}${truth === label ? '' : `, and the right answer ${truth!}`}`,
    unseen && `The model did not see the code from line ${unseen.fromLine} on`,
    (stopped === 'timeout' || stopped === 'budget') &&
      `The ${stopped === 'budget' ? 'budget' : 'time'} ran out`,
    counted(queries, 'query', 'queries'),
  ]
    .filter(Boolean)
    .join(' · ');
}
