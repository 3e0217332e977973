import { Range, type TextDocument, type Uri, workspace, WorkspaceEdit } from 'vscode';
import { InputError } from '../core/errors.js';
import type { Variant } from '../core/results.js';
import type { AttackParams, AttackReply, TextChange } from '../protocol/engine.js';
import type { DocumentState } from '../protocol/panel.js';
import { documentAt, lengthOf, requireRightEncoding } from './documents.js';

/** An attack's result, with the document and the parameters that it was found with. */
export interface Finding extends AttackReply {
  uri: Uri;
  params: AttackParams;
}

/** The variant on show: the finding's own, or the user's revision of it. */
export interface Proposal extends Variant {
  changes: TextChange[];
}

export function isFor(finding: Finding, document: TextDocument): boolean {
  return document.uri.toString() === finding.uri.toString();
}

/** Compares text, not versions, so that a finding is good again after an undo. */
export function documentState(
  { params }: Finding,
  { source }: Proposal,
  document: TextDocument,
): DocumentState {
  const holds = (text: string) => lengthOf(document) === text.length && document.getText() === text;
  if (holds(params.file.text)) return 'original';
  return holds(source) ? 'applied' : 'changed';
}

/** Makes the changes as one undoable edit, and leaves the document unsaved. */
export async function applyProposal(finding: Finding, proposal: Proposal): Promise<void> {
  const { uri } = finding;
  const { path } = finding.params.file;
  const document = await documentAt(uri);
  await requireRightEncoding(document);
  const state = documentState(finding, proposal, document);
  if (state === 'applied') throw new InputError(`${path}: these edits are already applied`);
  if (state === 'changed') {
    throw new InputError(`${path}: changed since the attack, so nothing was applied. Run it again.`);
  }

  const edit = new WorkspaceEdit();
  for (const { start, end, text } of proposal.changes) {
    edit.replace(uri, new Range(document.positionAt(start), document.positionAt(end)), text);
  }
  if (!(await workspace.applyEdit(edit))) {
    throw new InputError(`${path}: the editor refused the edit. The file may be read-only.`);
  }
}
