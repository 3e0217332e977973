import { homedir } from 'node:os';
import { posix } from 'node:path';
import { type TextDocument, Uri, window, workspace } from 'vscode';
import { InputError } from '../../core/errors.js';
import type { Request } from '../../protocol/panel.js';
import { documentAt, hasOwnFile, requireRightEncoding, rootOf } from '../documents.js';
import type { Finding } from '../finding.js';
import { jsonOf } from './json.js';
import { patchOf } from './patch.js';
import type { Session } from './session.js';

type Export = Extract<Request, { type: 'export' }>;

/** Saves the variant on show where the user says, and resolves to what the panel should say of it. */
export async function exportTo(request: Export, finding: Finding, session: Session): Promise<string> {
  const bytes = await bytesOf(request, finding, session);
  const name = `${finding.result.function.replace(/[^\p{L}\p{N}_-]/gu, '')}.misnomer.${request.format}`;
  const uri = await window.showSaveDialog({
    defaultUri: Uri.joinPath(rootOf(finding.uri)?.uri ?? Uri.file(homedir()), name),
    filters: { [request.format.toUpperCase()]: [request.format] },
  });
  if (!uri) return '';
  await workspace.fs.writeFile(uri, bytes);
  return `Saved ${workspace.asRelativePath(uri)}.`;
}

async function bytesOf(request: Export, finding: Finding, { state, proposal }: Session): Promise<Uint8Array> {
  if (request.format === 'png') return Buffer.from(request.base64, 'base64');
  if (request.format === 'json')
    return Buffer.from(`${JSON.stringify(jsonOf(state, proposal.source), null, 2)}\n`);

  const { uri, params } = finding;
  if (!hasOwnFile(uri)) throw new InputError('A patch needs a source file of its own. Export JSON instead.');
  const document = await documentAt(uri);
  await requireRightEncoding(document);
  if (document.encoding.startsWith('utf16'))
    throw new InputError('Git takes no patch for a UTF-16 file. Export JSON instead.');
  const path = workspace.getWorkspaceFolder(uri)
    ? workspace.asRelativePath(uri, false)
    : posix.basename(uri.path);
  const patch = patchOf(path, params.file.text, proposal.source, await storedText(document));
  return isUtf8(document) ? Buffer.from(patch) : workspace.encode(patch, { encoding: document.encoding });
}

/** With its byte order mark and its own line endings. */
async function storedText(document: TextDocument): Promise<string> {
  const bytes = await workspace.fs.readFile(document.uri);
  const { encoding } = document;
  return isUtf8(document) ? Buffer.from(bytes).toString() : workspace.decode(bytes, { encoding });
}

function isUtf8({ encoding }: TextDocument): boolean {
  return encoding.startsWith('utf8');
}
