import {
  type FileSystemError,
  type TextDocument,
  type Uri,
  window,
  workspace,
  type WorkspaceFolder,
} from 'vscode';
import { InputError } from '../core/errors.js';
import { MAX_CHARACTERS } from '../core/limits.js';
import type { FunctionSelector, SourceFile } from '../core/source.js';
import { PREVIEW_SCHEME } from './diff-view.js';

/** By the editor's identifier of each supported language. */
export const FILE_EXTENSIONS: Readonly<Record<string, string>> = {
  python: '.py',
  java: '.java',
  javascript: '.js',
  javascriptreact: '.jsx',
  typescript: '.ts',
  typescriptreact: '.tsx',
};

const CELL = 'vscode-notebook-cell';

export const LANGUAGES = Object.keys(FILE_EXTENSIONS);

/** What the user writes, as opposed to previews and earlier versions. */
export function isOwnCode({ languageId, uri: { scheme } }: TextDocument): boolean {
  const isWritable = ['file', 'untitled', CELL].includes(scheme) || workspace.fs.isWritableFileSystem(scheme);
  return isWritable === true && LANGUAGES.includes(languageId);
}

/** It does not join the document's lines, as `getText` must after each keystroke. */
export function lengthOf(document: TextDocument): number {
  return document.offsetAt(document.lineAt(document.lineCount - 1).range.end);
}

export const isTooLong = (document: TextDocument) => lengthOf(document) > MAX_CHARACTERS;

/** The file that holds a document: for a cell, its notebook. */
export function homeOf(uri: Uri): Uri {
  if (uri.scheme !== CELL) return uri;
  return workspace.notebookDocuments.find((notebook) => notebook.uri.path === uri.path)?.uri ?? uri;
}

export const nameOf = (uri: Uri) => workspace.asRelativePath(homeOf(uri));

/** The workspace's folder that holds a document, or else its first. */
export function rootOf(uri?: Uri): WorkspaceFolder | undefined {
  return (uri && workspace.getWorkspaceFolder(homeOf(uri))) ?? workspace.workspaceFolders?.[0];
}

export const hasOwnFile = ({ scheme }: Uri) => scheme !== 'untitled' && scheme !== CELL;

/** `fsPath` ignores the scheme, so for any other it would name some unrelated file. */
export function diskPathOf(uri: Uri): string {
  if (uri.scheme !== 'file') throw new InputError(`${nameOf(uri)}: is not on the disk where Misnomer runs`);
  return uri.fsPath;
}

export function openDocumentAt(uri: Uri): TextDocument | undefined {
  return workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
}

/** Opening an untitled document that has been closed would make a new, empty one. */
export async function documentAt(uri: Uri): Promise<TextDocument> {
  const open = openDocumentAt(uri);
  if (open) return open;
  if (!hasOwnFile(uri)) throw new InputError(`${nameOf(uri)}: has been closed`);
  return workspace.openTextDocument(uri).then(undefined, () => {
    throw new InputError(`${nameOf(uri)}: can no longer be opened as text`);
  });
}

/** The editor reads each byte that does not fit the encoding as U+FFFD, and would save that in its place. */
export async function requireRightEncoding(document: TextDocument): Promise<void> {
  const { uri, encoding } = document;
  if (!hasOwnFile(uri) || !document.getText().includes('\ufffd')) return;
  const stored = await workspace.fs.readFile(uri).then(undefined, (error: unknown) => {
    if ((error as FileSystemError).code !== 'FileNotFound') throw error;
  });
  // A file that has been deleted has no bytes to lose.
  if (!stored?.length) return;
  const saved = await workspace.encode(await workspace.decode(stored, { encoding }), { encoding });
  if (Buffer.compare(stored, saved) === 0) return;
  throw new InputError(
    `${nameOf(uri)}: is not ${encoding} text, so a change would garble it. Use “Reopen with Encoding” first.`,
  );
}

/** A document as it is now, saved or not. */
export function sourceOf(document: TextDocument): SourceFile {
  return {
    path: nameOf(document.uri),
    text: document.getText(),
    language: document.languageId,
  };
}

export function readCursor(): { document: TextDocument; selector: FunctionSelector } {
  const editor = window.activeTextEditor;
  if (!editor) throw new InputError('Open a source file and put the cursor in a function.');
  const { document, selection } = editor;
  if (document.uri.scheme === PREVIEW_SCHEME) {
    throw new InputError('This is a preview. Put the cursor in a function of the file itself.');
  }
  return {
    document,
    selector: { line: selection.active.line + 1, offset: document.offsetAt(selection.active) },
  };
}
