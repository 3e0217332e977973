import { ThemeColor, ThemeIcon } from 'vscode';
import { counted } from '../../core/counted.js';
import type { AuditedFunction } from '../../protocol/surveys.js';
import { type Action, commandFor } from '../outcome.js';
import { describeAnswer, describeEdits, quoted } from '../wording.js';
import type { Row } from './results-view.js';

export function verdictIcon(flipped: boolean): ThemeIcon {
  return flipped ? new ThemeIcon('zap', new ThemeColor('list.warningForeground')) : new ThemeIcon('shield');
}

export const describeChange = (before: string, after: string) =>
  before === after ? `holds at ${quoted(before)}` : `${quoted(before)} → ${quoted(after)}`;

/** One attack. Choosing the row opens its diff. */
export function attackRow(
  label: string,
  { before, after, flipped, edits }: Pick<AuditedFunction, 'before' | 'after' | 'flipped' | 'edits'>,
  open: Action,
): Row {
  const change = describeChange(before.prediction, after.prediction);
  const description = flipped ? `${counted(edits.length, 'edit')}: ${change}` : change;
  return {
    label,
    description,
    tooltip: [`Before: ${describeAnswer(before)}`, `After: ${describeAnswer(after)}`, describeEdits(edits)]
      .join('\n')
      .trim(),
    iconPath: verdictIcon(flipped),
    accessibilityInformation: { label: `${label}, ${flipped ? 'flipped by ' : ''}${description}` },
    command: commandFor('Show Diff', open),
  };
}

export function noteRow(label: string, icon?: string, description?: string): Row {
  return {
    label,
    description,
    tooltip: description ? `${label}: ${description}` : label,
    iconPath: icon && new ThemeIcon(icon),
  };
}
