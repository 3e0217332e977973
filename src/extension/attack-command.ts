import { CancellationTokenSource, type LogOutputChannel, ProgressLocation, window, workspace } from 'vscode';
import { InputError } from '../core/errors.js';
import { RENAME_KINDS } from '../core/kinds.js';
import { ATTACK, type AttackParams } from '../protocol/engine.js';
import { PREVIEW_SCHEME } from './diff-view.js';
import type { Engine } from './engine.js';
import type { Outcome } from './outcome.js';
import type { Review } from './review.js';
import { settingsFor } from './settings.js';

/** Attacks the function at the cursor and shows the result. One run at a time. */
export class AttackCommand {
  private currentRun?: CancellationTokenSource;

  constructor(
    private readonly engine: Engine,
    private readonly review: Review,
    private readonly bundledModels: string,
    private readonly log: LogOutputChannel,
  ) {}

  async findRename(): Promise<Outcome> {
    const { document, file, selector } = readCursor();
    this.stop();
    const run = (this.currentRun = new CancellationTokenSource());

    const settings = await settingsFor(document, this.bundledModels);
    const params = { file, selector, kinds: [...RENAME_KINDS], ...settings };
    const reply = await this.attack(params, run);
    if (!reply || run !== this.currentRun) return { status: 'cancelled' };

    const { result } = reply;
    this.log.info(`${file.path}:${result.line}: ${result.stopped} after ${result.queries} queries`);
    await this.review.show({ uri: document.uri, params, ...reply });
    return { status: 'shown', result };
  }

  /** Cancels the attack or the landscape in progress. */
  stop(): void {
    this.currentRun?.cancel();
    this.review.stop();
  }

  private attack(params: AttackParams, run: CancellationTokenSource) {
    const title = 'Finding an adversarial rename';
    return window.withProgress(
      { location: ProgressLocation.Notification, title, cancellable: true },
      (progress, cancelButton) => {
        cancelButton.onCancellationRequested(() => run.cancel());
        return this.engine.run(ATTACK, params, run.token, ({ queries }) =>
          progress.report({ message: `${queries} queries` }),
        );
      },
    );
  }
}

/** The active document as it is now, saved or not, and the cursor's place in it. */
function readCursor() {
  const editor = window.activeTextEditor;
  if (!editor) throw new InputError('Open a source file and put the cursor in a function.');
  const { document, selection } = editor;
  if (document.uri.scheme === PREVIEW_SCHEME) {
    throw new InputError('This is a preview. Put the cursor in a function of the file itself.');
  }
  return {
    document,
    file: {
      path: workspace.asRelativePath(document.uri),
      text: document.getText(),
      language: document.languageId,
    },
    selector: { line: selection.active.line + 1, offset: document.offsetAt(selection.active) },
  };
}
