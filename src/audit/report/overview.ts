import { h } from './preact.js';
import { counted } from '../../core/counted.js';
import { flagOf } from '../../core/same-settings.js';
import { factsOf, percent } from '../describe.js';
import type { AuditSummary } from '../summary.js';

export function overview(summary: AuditSummary, options: Record<string, unknown>) {
  const { model, task, attacked, flipped, flipRate, replayOf, gate, complete } = summary;
  const outcome = replayOf === undefined ? 'flipped' : 'transferred';
  const alerts = [
    ...(complete ? [] : ['This audit was interrupted. The same command resumes it.']),
    ...(gate?.passed === false ? [`The gate failed: ${gate.reason}.`] : []),
    ...summary.warnings,
  ];
  const flags = Object.entries(options).filter(([, value]) => value !== undefined);
  return h(
    'header',
    null,
    h('p', { class: 'eyebrow' }, `Misnomer audit · ${task}`),
    h('h1', null, model),
    h('p', { class: 'flags' }, ...flags.map(([name, value]) => h('code', null, describeFlag(name, value)))),
    ...alerts.map((alert) => h('p', { class: 'alert' }, alert)),
    h(
      'div',
      { class: 'card summary' },
      h(
        'p',
        { class: 'headline' },
        h('strong', null, attacked ? percent(flipRate) : '–'),
        `${flipped.toLocaleString('en')} of ${counted(attacked, 'function')} ${outcome}`,
      ),
      h(
        'dl',
        null,
        ...factsOf(summary).flatMap(([term, fact]) => [h('dt', null, term), h('dd', null, fact)]),
      ),
    ),
  );
}

function describeFlag(name: string, value: unknown): string {
  if (value === true) return flagOf(name);
  if (typeof value !== 'object') return `${flagOf(name)} ${value as string | number}`;
  const items = Array.isArray(value) ? value : Object.entries(value!).map((pair) => pair.join('='));
  return `${flagOf(name)} ${items.join()}`;
}

export function skippedList({ skipped }: AuditSummary) {
  return h(
    'details',
    { class: 'card skipped' },
    h('summary', null, `Skipped: ${skipped.length.toLocaleString('en')}`),
    h(
      'ul',
      null,
      skipped.map((message) => h('li', null, message)),
    ),
  );
}
