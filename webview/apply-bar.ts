import type { DocumentState } from '../src/protocol/panel.js';
import { button, type Control } from './controls.js';
import { element } from './dom.js';

const NOTES: Record<DocumentState, string> = {
  original: 'Your file is untouched until you apply.',
  applied: 'Applied. One Undo in the file takes it back.',
  changed: 'The file has changed since this attack. Run it again.',
};

export class ApplyBar {
  readonly root: HTMLElement;
  private readonly apply: Control;
  private readonly note = element('span.muted');

  constructor(onApply: () => void) {
    this.apply = button('Apply', 'primary', onApply);
    this.note.role = 'status';
    this.root = element('div.apply-bar', this.apply, this.note);
  }

  show(state: DocumentState): void {
    this.apply.disabled = state !== 'original';
    this.note.textContent = NOTES[state];
  }
}
