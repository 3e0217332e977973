import { type TextDocument, type Uri, window, workspace } from 'vscode';
import { InputError } from '../core/errors.js';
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

/** What the user writes, as opposed to previews and earlier versions. */
export const OWN_CODE = Object.keys(FILE_EXTENSIONS).flatMap((language) =>
  ['file', 'untitled', CELL].map((scheme) => ({ language, scheme })),
);

export function isOwnCode({ languageId, uri }: TextDocument): boolean {
  return OWN_CODE.some(({ language, scheme }) => language === languageId && scheme === uri.scheme);
}

/** In characters. A longer text takes too long to send with jobs that the user did not ask for. */
const LONGEST_DOCUMENT = 1_000_000;

export function isTooLong(document: TextDocument): boolean {
  return document.offsetAt(document.lineAt(document.lineCount - 1).range.end) > LONGEST_DOCUMENT;
}

/** The file that holds a document: for a cell, its notebook. */
export function homeOf(uri: Uri): Uri {
  if (uri.scheme !== CELL) return uri;
  return workspace.notebookDocuments.find((notebook) => notebook.uri.path === uri.path)?.uri ?? uri;
}

/** A document as it is now, saved or not. */
export function sourceOf(document: TextDocument): SourceFile {
  return {
    path: workspace.asRelativePath(homeOf(document.uri)),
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
