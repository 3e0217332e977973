import {
  type CancellationToken,
  CodeLens,
  type CodeLensProvider,
  type Command,
  type Event,
  Range,
  type TextDocument,
  window,
} from 'vscode';
import { counted } from '../../core/counted.js';
import { publicName } from '../../models/remote/names.js';
import { type Flip, flipOf, type OutlinedFunction, PREDICT } from '../../protocol/glance.js';
import type { Attacker } from '../attacks/attacker.js';
import { COMMANDS } from '../commands.js';
import { isOwnCode } from '../documents.js';
import type { Engine } from '../engine.js';
import type { Models } from '../choice/models.js';
import { briefName } from '../choice/status.js';
import { commandFor } from '../outcome.js';
import { changeSetting, setting } from '../settings.js';
import type { Task } from '../task.js';
import { describeAnswer, describeEdits, percent, quoted, withoutIcons } from '../wording.js';
import { MARGIN, type Sight } from './sight.js';
import type { Watcher } from './watcher.js';

const label = (title: string, tooltip?: string): Command => ({ title, tooltip, command: '' });

/** The editor drops a plain space after an icon. */
const spaced = (command: Command) => ({
  ...command,
  title: command.title.replace(/^(\$\([\w-]+\)) /, '$1\u00a0'),
});

/** Above each function: the model's answer, and how few edits flip it. It only draws what the watcher has found. */
export class Lenses implements CodeLensProvider {
  readonly onDidChangeCodeLenses: Event<void>;

  constructor(
    private readonly watcher: Watcher,
    private readonly models: Models,
    private readonly attacker: Attacker,
    private readonly engine: Engine,
    private readonly task: Task,
  ) {
    this.onDidChangeCodeLenses = watcher.onDidChange;
  }

  async provideCodeLenses(document: TextDocument, token: CancellationToken): Promise<CodeLens[]> {
    const isOn = () =>
      isOwnCode(document) && setting('lenses', document.uri) && !token.isCancellationRequested;
    const isInView = () => window.visibleTextEditors.some((editor) => editor.document === document);
    // Until this answers, the editor keeps the old lenses, and moves them with the text.
    while (isOn() && isInView() && !this.watcher.sightOf(document)?.isCurrent)
      await next(this.watcher.onDidChange);
    const sight = this.watcher.sightOf(document);
    if (!isOn() || !sight?.isCurrent) return [];
    const { model } = sight.params;
    if (this.models.standingOf(model).trouble || !this.models.reads(model, document.languageId)) return [];

    const hide = commandFor(
      '$(eye-closed) Hide',
      () => changeSetting('lenses', false, document.uri),
      'Turn these lenses off. “Misnomer: Toggle Lenses” brings them back.',
    );
    // A function near the view has a lens's room kept for it, so that scrolling moves no text.
    return sight.headedInView(window.visibleTextEditors, MARGIN.needed).flatMap((fn) => {
      const start = document.positionAt(fn.span.start);
      const commands = this.commandsFor(sight, fn);
      return (commands ? [...commands, hide] : [label('$(tag) …')]).map(
        (command) => new CodeLens(new Range(start, start), spaced(command)),
      );
    });
  }

  /** Nothing, while the answer is still to come. */
  private commandsFor(sight: Sight, fn: OutlinedFunction): Command[] | undefined {
    if (fn.errorLine !== undefined) return [label(`$(tag) syntax error at line ${fn.errorLine}`)];
    const { model } = sight.params;
    const name = publicName(model.name);
    const { answer, flip } = sight.glanceAt(fn);
    const isComing = this.models.runsUnasked(model);
    if (!answer) {
      if (isComing) return undefined;
      return [
        commandFor(
          `$(play) Ask ${briefName(model.name)}`,
          () => this.ask(sight, fn),
          `Misnomer does not run ${name} until you ask`,
        ),
      ];
    }
    if ('refusal' in answer) return [label('$(tag) no answer', answer.refusal)];

    const says = {
      title: `$(tag) ${withoutIcons(describeAnswer(answer))}`,
      tooltip: `${name} says “${answer.prediction}”, and is ${percent(answer.confidence)} sure. Click to select a model.`,
      command: COMMANDS.selectModel,
    };
    if (flip && 'refusal' in flip) return [says, label('not attacked', flip.refusal)];
    const [title, tooltip] = flip
      ? describeFlip(flip, fn)
      : [isComing ? 'searching…' : '$(search) Find edits that flip it'];
    return [says, commandFor(title, () => this.attack(sight, fn), tooltip)];
  }

  private async ask(sight: Sight, fn: OutlinedFunction): Promise<void> {
    const params = sight.paramsFor(fn);
    await this.models.approve(params.model);
    const title = `Asking ${publicName(params.model.name)}`;
    sight.glanceAt(fn).answer = await this.task.run(title, this.engine, (token) =>
      this.engine.run(PREDICT, params, token),
    );
    this.watcher.announce();
  }

  private async attack(sight: Sight, fn: OutlinedFunction) {
    const outcome = await this.attacker.attack({ uri: sight.document.uri, params: sight.paramsFor(fn) });
    if (outcome.result.stopped !== 'cancelled') sight.glanceAt(fn).flip = flipOf(outcome.result);
    this.watcher.announce();
    return outcome;
  }
}

function describeFlip(
  { flipped, stopped, after, edits, queries, line }: Flip,
  fn: OutlinedFunction,
): [string, string] {
  if (stopped === 'unnoticed')
    return ['$(shield) notices no edit', 'No edit on offer changes what the model reads.'];
  if (!flipped)
    return [
      `$(shield) no flip in ${counted(queries, 'try', 'tries')}`,
      'Click to search in full, and see the closest attempt.',
    ];
  // The function may have moved since.
  const moved = edits.map((edit) => ({ ...edit, line: edit.line + fn.line - line }));
  return [
    `$(zap) ${counted(edits.length, 'edit flips', 'edits flip')} it to ${withoutIcons(quoted(after.prediction))}`,
    `${describeEdits(moved)}. Click to see the diff.`,
  ];
}

function next(event: Event<void>): Promise<void> {
  return new Promise((resolve) => {
    const listening = event(() => {
      listening.dispose();
      resolve();
    });
  });
}
