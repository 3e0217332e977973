import { commands, type ExtensionContext, window } from 'vscode';
import { AttackCommand } from './attack-command.js';
import { COMMANDS } from './commands.js';
import { Engine } from './engine.js';
import { reportingFailure } from './outcome.js';
import { Review } from './review.js';

export interface MisnomerApi {
  /** The process that holds the model, while there is one. */
  enginePid(): number | undefined;
}

export function activate(context: ExtensionContext): MisnomerApi {
  const log = window.createOutputChannel('Misnomer', { log: true });
  const engine = new Engine(context.asAbsolutePath('dist/child.js'), log);
  const review = new Review(context.extensionUri, engine, log);
  const attack = new AttackCommand(engine, review, context.asAbsolutePath('models'), log);

  context.subscriptions.push(
    commands.registerCommand(COMMANDS.findRename, () => reportingFailure(log, () => attack.findRename())),
    commands.registerCommand(COMMANDS.apply, () => reportingFailure(log, () => review.apply())),
    commands.registerCommand(COMMANDS.stop, () => attack.stop()),
    review,
    engine,
    log,
  );
  return { enginePid: () => engine.pid };
}
