import { basename } from 'node:path';
import { Disposable, StatusBarAlignment, ThemeColor, window, workspace } from 'vscode';
import { COMMAND_PREFIX, isRemote, publicName } from '../../models/remote/names.js';
import { COMMANDS } from '../commands.js';
import { isOwnCode } from '../documents.js';
import { shortened, withoutIcons } from '../wording.js';
import type { Models } from './models.js';

/** A model's name for where room is short. */
export function briefName(name: string): string {
  const shown = publicName(name);
  if (name.startsWith(COMMAND_PREFIX)) return withoutIcons(shortened(shown, 28));
  return withoutIcons(
    shortened(isRemote(name) && URL.canParse(shown) ? new URL(shown).host : basename(shown), 28),
  );
}

/** Shows the active file's model and its device in the status bar. */
export function showStatus(models: Models): Disposable {
  const item = window.createStatusBarItem('misnomer.model', StatusBarAlignment.Right, 50);
  item.name = 'Misnomer Model';
  item.command = COMMANDS.selectModel;

  function draw(): void {
    const document = window.activeTextEditor?.document;
    if (!document || !isOwnCode(document)) return item.hide();
    const model = models.choose(document.uri);
    const { device, trouble } = models.standingOf(model);
    const isUnread = !models.reads(model, document.languageId);
    const place = isUnread ? `no ${document.languageId}` : isRemote(model.name) ? 'external' : device;
    const state = isUnread
      ? ` does not read ${document.languageId}`
      : place
        ? ` on ${place}`
        : ', not opened yet';
    const summary = trouble ?? publicName(model.name) + state;
    item.text = `$(${trouble ? 'warning' : 'tag'}) ${briefName(model.name)}${place ? ` · ${place}` : ''}`;
    item.tooltip = `Misnomer: ${summary}\nClick to select a model`;
    item.accessibilityInformation = { label: `Misnomer model: ${summary}`, role: 'button' };
    item.backgroundColor = trouble ? new ThemeColor('statusBarItem.warningBackground') : undefined;
    item.show();
  }

  draw();
  const events = [
    window.onDidChangeActiveTextEditor,
    workspace.onDidOpenTextDocument,
    workspace.onDidChangeConfiguration,
    models.onDidChange,
  ];
  return Disposable.from(item, ...events.map((event) => event(draw)));
}
