import { readFile } from 'node:fs/promises';
import {
  CancellationTokenSource,
  commands,
  type ExtensionContext,
  languages,
  ViewColumn,
  window,
  workspace,
} from 'vscode';
import { RELEASE } from '../protocol/engine.js';
import { AttackCommands } from './attacks/attack-commands.js';
import { Attacker } from './attacks/attacker.js';
import { VARIABLE_ACTION, VariableActions } from './attacks/variable-actions.js';
import { COMMANDS } from './commands.js';
import { LANGUAGES } from './documents.js';
import { Engine } from './engine.js';
import { HeatMap } from './glance/heat-map.js';
import { Lenses } from './glance/lenses.js';
import { Watcher } from './glance/watcher.js';
import { Consent } from './choice/consent.js';
import { Keys } from './choice/keys.js';
import { Models } from './choice/models.js';
import { ModelPicker } from './choice/picker.js';
import { showStatus } from './choice/status.js';
import { type Action, reportingFailure } from './outcome.js';
import { AuditCommand } from './results/audit-command.js';
import { CompareCommand } from './results/compare-command.js';
import { Review } from './review.js';
import { activeUri, toggle } from './settings.js';
import { Task } from './task.js';

export interface MisnomerApi {
  /** The process that holds the model, while there is one. */
  enginePid(): number | undefined;
}

export function activate(context: ExtensionContext): MisnomerApi {
  const log = window.createOutputChannel('Misnomer', { log: true });
  const keys = new Keys(context.secrets);
  const newEngine = () =>
    new Engine(context.asAbsolutePath('dist/child.js'), log, (model) => keys.keyFor(model));
  const engine = newEngine();
  const task = new Task();
  const models = new Models(context.asAbsolutePath('models'), new Consent(context.workspaceState));
  const picker = new ModelPicker(models, engine, task, context.globalState);
  const review = new Review(context.extensionUri, engine, log);
  const attacker = new Attacker(engine, models, task, review, log);
  const attacks = new AttackCommands(attacker, context.workspaceState);
  const audit = new AuditCommand(newEngine, models, attacker);
  const comparison = new CompareCommand(engine, models, picker, attacker, task);
  const watcher = new Watcher(engine, models, log);
  const heatMap = new HeatMap(watcher);

  const handlers: Record<keyof typeof COMMANDS, (...args: never[]) => ReturnType<Action>> = {
    findRename: attacks.findRename.bind(attacks),
    findEdits: attacks.findEdits.bind(attacks),
    makeModelSay: attacks.makeModelSay.bind(attacks),
    attackVariable: attacks.attackVariable.bind(attacks),
    audit: audit.run.bind(audit),
    closeAudit: () => audit.close(),
    compareModels: comparison.run.bind(comparison),
    closeComparison: () => comparison.close(),
    selectModel: (name?: unknown) => picker.select(typeof name === 'string' ? name : undefined),
    setKey: () => keys.set(),
    clearKey: () => keys.clear(),
    toggleLenses: () => toggle('lenses'),
    toggleHeatMap: () => toggle('heatMap'),
    openExample: () => openExample(context.asAbsolutePath('examples/example.py')),
    apply: () => review.apply(),
    act: (action: Action) => action(),
    stop,
    reloadModel() {
      stop();
      engine.restart('the model is to be opened again');
      watcher.forget();
      models.forget();
      return review.close();
    },
  };

  function stop(): undefined {
    for (const part of [task, review, audit]) part.stop();
  }

  function releaseCommands(): PromiseLike<void> | undefined {
    if (engine.pid === undefined) return undefined;
    const kept = models.choose(activeUri());
    return engine.run(RELEASE, { kept }, new CancellationTokenSource().token).then(() => undefined);
  }

  context.subscriptions.push(
    ...Object.entries(handlers).map(([name, handle]) =>
      commands.registerCommand(COMMANDS[name as keyof typeof COMMANDS], (...args: never[]) =>
        reportingFailure(log, () => handle(...args)),
      ),
    ),
    languages.registerCodeLensProvider(LANGUAGES, new Lenses(watcher, models, attacker, engine, task)),
    languages.registerHoverProvider(LANGUAGES, heatMap),
    languages.registerCodeActionsProvider(LANGUAGES, new VariableActions(engine), {
      providedCodeActionKinds: [VARIABLE_ACTION],
    }),
    engine.onOpened(({ model, opened }) => models.note(model, opened)),
    context.secrets.onDidChange(() => {
      stop();
      engine.restart('a key has changed');
    }),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration('misnomer.model')) void reportingFailure(log, releaseCommands);
    }),
    workspace.onDidGrantWorkspaceTrust(() => models.forget()),
    showStatus(models),
    ...[watcher, heatMap, audit, comparison, review, engine, log],
  );
  return { enginePid: () => engine.pid };
}

/** An untitled copy, so that edits to it harm nothing. */
async function openExample(path: string): Promise<void> {
  const document = await workspace.openTextDocument({
    language: 'python',
    content: await readFile(path, 'utf8'),
  });
  await window.showTextDocument(document, ViewColumn.Beside);
}
