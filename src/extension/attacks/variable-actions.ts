import {
  type CancellationToken,
  CodeAction,
  type CodeActionContext,
  CodeActionKind,
  type CodeActionProvider,
  CodeActionTriggerKind,
  type Range,
  type TextDocument,
} from 'vscode';
import { InputError } from '../../core/errors.js';
import { VARIABLE } from '../../protocol/glance.js';
import { COMMANDS } from '../commands.js';
import { isOwnCode, isTooLong, sourceOf } from '../documents.js';
import type { Engine } from '../engine.js';
import { setting } from '../settings.js';
import type { VariableTarget } from './attack-commands.js';

export const VARIABLE_ACTION = CodeActionKind.RefactorRewrite.append('misnomer');

/** Offers to attack the variable at the cursor alone, or says why it cannot be renamed. It runs no model. */
export class VariableActions implements CodeActionProvider {
  constructor(private readonly engine: Engine) {}

  async provideCodeActions(
    document: TextDocument,
    range: Range,
    context: CodeActionContext,
    token: CancellationToken,
  ): Promise<CodeAction[]> {
    // A light bulb on every variable would drown those that matter, and saving asks for actions too.
    if (context.triggerKind !== CodeActionTriggerKind.Invoke || !isOwnCode(document) || isTooLong(document))
      return [];
    const offset = document.offsetAt(range.start);
    const params = {
      file: sourceOf(document),
      offset,
      allowUnproven: setting('allowUnproven', document.uri),
    };
    const variable = await this.engine.run(VARIABLE, params, token).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
    });
    if (!variable) return [];

    const action = new CodeAction(`Find an adversarial name for “${variable.name}”`, VARIABLE_ACTION);
    if ('refusal' in variable) {
      // The editor shows a disabled action's reason only to the mouse.
      action.title = `“${variable.name}” cannot be renamed: ${variable.refusal}`;
      action.disabled = { reason: variable.refusal };
    } else {
      const target: VariableTarget = { uri: document.uri.toString(), selector: variable.selector, offset };
      action.command = { command: COMMANDS.attackVariable, title: action.title, arguments: [target] };
    }
    return [action];
  }
}
