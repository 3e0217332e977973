import { Range, type TextDocument, type Uri, workspace, WorkspaceEdit } from 'vscode';
import { InputError } from '../core/errors.js';
import type { SourceFile } from '../core/source.js';
import type { AttackReply } from '../protocol/engine.js';
import type { DocumentState } from '../protocol/panel.js';

/** An attack's result, with the document and the text that it was found in. */
export interface Finding extends AttackReply {
  uri: Uri;
  file: SourceFile;
}

/** Compares text, not versions, so that a finding is good again after an undo. */
export function documentState({ file, result }: Finding, document: TextDocument): DocumentState {
  const text = document.getText();
  if (text === file.text) return 'original';
  return text === result.source ? 'applied' : 'changed';
}

/** Makes the finding's changes as one undoable edit, and leaves the document unsaved. */
export async function applyFinding(finding: Finding): Promise<void> {
  const { uri, file, changes } = finding;
  const document = await workspace.openTextDocument(uri);
  const state = documentState(finding, document);
  if (state === 'applied') throw new InputError(`${file.path}: these edits are already applied`);
  if (state === 'changed') {
    throw new InputError(`${file.path}: changed since the attack, so nothing was applied. Run it again.`);
  }

  const edit = new WorkspaceEdit();
  for (const { start, end, text } of changes) {
    edit.replace(uri, new Range(document.positionAt(start), document.positionAt(end)), text);
  }
  if (!(await workspace.applyEdit(edit))) {
    throw new InputError(`${file.path}: the editor refused the edit. The file may be read-only.`);
  }
}
