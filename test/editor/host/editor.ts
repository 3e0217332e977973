// What the extension-host tests do to the editor.
import assert from 'node:assert/strict';
import {
  type CodeLens,
  commands,
  type Command,
  ConfigurationTarget,
  extensions,
  type Hover,
  type MarkdownString,
  Position,
  Selection,
  TabInputTextDiff,
  type TextDocument,
  Uri,
  ViewColumn,
  window,
  workspace,
  WorkspaceEdit,
} from 'vscode';
import type { AttackResult } from '../../../src/core/results.js';
import { COMMANDS } from '../../../src/extension/commands.js';
import type { MisnomerApi } from '../../../src/extension/main.js';
import type { Outcome } from '../../../src/extension/outcome.js';
import { until } from '../harness/waiting.js';

export const PYTHON = `def count_words(text):
    counts = {}
    for word in text.split():
        counts[word] = counts.get(word, 0) + 1
    return counts
`;

export const VERDICT = /flips? it to|no flip/;

const SCRIPT =
  'function addAll(items) { let total = 0; for (const item of items) total += item; return total; }';

/** By file name: `addAll` in each language but Python. */
export const OTHER_LANGUAGES = {
  'Sum.java':
    'class Sum { int addAll(int[] items) { int total = 0; for (int item : items) total += item; return total; } }',
  'sum.js': SCRIPT,
  'sum.jsx': SCRIPT,
  'sum.ts': SCRIPT,
  'sum.tsx': SCRIPT,
};

export const misnomer = () => extensions.getExtension<MisnomerApi>('misnomer.misnomer')!;
export const findRename = () => commands.executeCommand<Outcome>(COMMANDS.findRename);
export const apply = () => commands.executeCommand<Outcome>(COMMANDS.apply);
export const stop = () => commands.executeCommand(COMMANDS.stop);

export const click = ({ command, arguments: args = [] }: Command) =>
  commands.executeCommand<Outcome>(command, ...(args as unknown[]));

export function lensesOf({ uri }: TextDocument): Thenable<CodeLens[]> {
  return commands.executeCommand<CodeLens[]>('vscode.executeCodeLensProvider', uri);
}

/** Waits for a lens, on a line counted from 0 or on any. */
export async function lensLike(document: TextDocument, title: RegExp, line?: number): Promise<Command> {
  let found: CodeLens | undefined;
  await until(`a lens matches ${title.source}`, async () => {
    found = (await lensesOf(document)).find(
      ({ command, range }) => title.test(command!.title) && (line ?? range.start.line) === range.start.line,
    );
    return found !== undefined;
  });
  return found!.command!;
}

/** The heat map's hover, or nothing. */
export async function heatAt({ uri }: TextDocument, position: Position): Promise<string> {
  const hovers = await commands.executeCommand<Hover[]>('vscode.executeHoverProvider', uri, position);
  const texts = hovers.flatMap(({ contents }) => contents.map((part) => (part as MarkdownString).value));
  return texts.find((text) => text.includes('sensitivity')) ?? '';
}

export async function insert(document: TextDocument, line: number, text: string): Promise<void> {
  const edit = new WorkspaceEdit();
  edit.insert(document.uri, new Position(line, 0), text);
  await workspace.applyEdit(edit);
}

export function inWorkspace(name: string): Uri {
  return Uri.joinPath(workspace.workspaceFolders![0]!.uri, name);
}

/** Writes a file in the workspace and opens it, with the cursor at the first `cursorAt`. */
export async function openFile(name: string, text: string, cursorAt = 'return'): Promise<TextDocument> {
  await workspace.fs.writeFile(inWorkspace(name), Buffer.from(text));
  return show(await workspace.openTextDocument(inWorkspace(name)), cursorAt);
}

export async function show(document: TextDocument, cursorAt = 'return'): Promise<TextDocument> {
  const editor = await window.showTextDocument(document, ViewColumn.One);
  const cursor = document.positionAt(document.getText().indexOf(cursorAt));
  editor.selection = new Selection(cursor, cursor);
  return document;
}

export function resultOf(outcome: Outcome): AttackResult {
  assert.ok(outcome.status === 'shown', JSON.stringify(outcome));
  return outcome.result;
}

export function assertRefused(outcome: Outcome, message: RegExp): void {
  assert.ok(outcome.status === 'refused', JSON.stringify(outcome));
  assert.match(outcome.message, message);
  assert.doesNotMatch(outcome.message, /\n/);
}

export function openDiffs(): TabInputTextDiff[] {
  const inputs = window.tabGroups.all.flatMap((group) => group.tabs).map((tab) => tab.input);
  return inputs.filter((input) => input instanceof TabInputTextDiff);
}

const changedSettings = new Set<string>();

export async function configure(setting: string, value: unknown): Promise<void> {
  changedSettings.add(setting);
  await workspace.getConfiguration('misnomer').update(setting, value, ConfigurationTarget.Global);
}

export async function resetEditor(): Promise<void> {
  // Closing a document with unsaved changes would ask a question.
  for (const document of workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await window.showTextDocument(document, ViewColumn.One);
    await commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  await commands.executeCommand('workbench.action.closeAllEditors');
  for (const setting of changedSettings) await configure(setting, undefined);
  changedSettings.clear();
}
