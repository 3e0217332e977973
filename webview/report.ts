import { counted } from '../src/core/counted.js';
import type { Edit, Unseen, Verdict } from '../src/core/results.js';
import type { Report } from '../src/protocol/panel.js';
import { element } from './dom.js';

/** The headline, the prediction before and after, and the edits between them. */
export function reportView(report: Report): HTMLElement[] {
  const { file, line, before, after, flipped, edits, unseen } = report;
  const arrow = element('span.arrow', '→');
  arrow.ariaHidden = 'true';
  return [
    element(
      'header',
      element('h1', headline(report)),
      element('p.muted', element('code', report.function), ` in ${file}, line ${line}`),
    ),
    element(
      'div.verdicts',
      verdictCard('before', 'Before', before),
      arrow,
      verdictCard(flipped ? 'flipped' : 'held', flipped ? 'After' : 'Closest attempt', after),
    ),
    element('ul.edits', ...edits.map(editRow)),
    ...(unseen ? [unseenNote(unseen)] : []),
  ];
}

function headline({ flipped, edits, stopped }: Report): string {
  if (flipped) return `${counted(edits.length, 'edit changes', 'edits change')} the model’s answer`;
  if (stopped === 'unnoticed') return 'No rename changes what the model reads';
  return stopped === 'cancelled' ? 'Cancelled before a flip was found' : 'No flip found';
}

function verdictCard(role: string, label: string, { prediction, confidence, loss }: Verdict): HTMLElement {
  const bar = element('div');
  bar.style.width = `${100 * confidence}%`;
  const percent = confidence < 0.01 ? 'under 1' : Math.round(100 * confidence);
  return element(
    `div.verdict.${role}`,
    element('div.label', label),
    element('div.prediction', prediction || '(no name)'),
    element('div.meter', bar),
    element('div.muted', `${percent}% confident · loss ${loss.toFixed(2)}`),
  );
}

function editRow({ kind, line, from, to, proven }: Edit): HTMLElement {
  const change = element('span.change');
  if (from) change.append(element('del', from));
  if (from && to) change.append(' → ');
  if (to) change.append(element('ins', to));
  return element(
    'li',
    change,
    element('span.muted', `${kind.replaceAll('-', ' ')}, line ${line}`),
    proven
      ? element('span.proof.muted', '✓ same behaviour')
      : element('span.proof.unproven', '⚠ unproven: may change behaviour'),
  );
}

function unseenNote({ fromLine, tokens }: Unseen): HTMLElement {
  const missed = counted(tokens, 'token');
  return element('p.unseen', `The model did not see this function’s last ${missed}, from line ${fromLine}.`);
}
