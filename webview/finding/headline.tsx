import { isAnswer } from '../../src/core/answers.js';
import { counted } from '../../src/core/counted.js';
import type { PanelState } from '../../src/protocol/panel.js';
import { useStore } from '../store.js';

export function Headline() {
  const { state } = useStore();
  const { report } = state;
  return (
    <header aria-live="polite">
      <h1>{headline(state)}</h1>
      <p class="muted">
        <code>{report.function}</code> in {report.file}, line {report.line}
      </p>
    </header>
  );
}

function headline({ report, shown, opening }: PanelState): string {
  const count = shown.edits.length;
  const target = opening?.data ? `“${opening.data.answer}”` : 'the target';
  if (shown.flipped && !count) return `The model already says ${target}`;
  if (shown.flipped) {
    return report.hasTarget
      ? `${counted(count, 'edit makes', 'edits make')} the model say ${target}`
      : `${counted(count, 'edit changes', 'edits change')} the model’s answer`;
  }
  if (!shown.isFinding) {
    if (!count) return 'No edit is ticked';
    if (!isAnswer(shown.after.prediction)) return 'The model gives no clear answer';
    return report.hasTarget ? `The model does not say ${target}` : 'The model keeps its answer';
  }
  if (report.stopped === 'unnoticed') return 'No edit changes what the model reads';
  return report.stopped === 'cancelled' ? 'Cancelled before a flip was found' : 'No flip found';
}

export function Notes() {
  const { unseen, note } = useStore().state.report;
  return (
    <>
      {unseen && (
        <p class="note">
          The model did not see this function’s last {counted(unseen.tokens, 'token')}, from line{' '}
          {unseen.fromLine}.
        </p>
      )}
      {note && <p class="note">{note}</p>}
    </>
  );
}
