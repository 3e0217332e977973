import {
  type CancellationToken,
  CancellationTokenSource,
  type LogOutputChannel,
  ProgressLocation,
  window,
  workspace,
} from 'vscode';
import { InputError, messageOf } from '../core/errors.js';
import { RENAME_KINDS } from '../core/kinds.js';
import type { Landscape } from '../core/results.js';
import { ATTACK, type AttackParams, LANDSCAPE, type Subject } from '../protocol/engine.js';
import type { LandscapeState } from '../protocol/panel.js';
import { PREVIEW_SCHEME } from './diff-view.js';
import type { Engine } from './engine.js';
import type { Outcome } from './outcome.js';
import type { Review } from './review.js';
import { settingsFor } from './settings.js';

/** Attacks the function at the cursor, shows the result, then maps the landscape. One run at a time. */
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
    const reply = await this.attack({ file, selector, kinds: [...RENAME_KINDS], ...settings }, run);
    if (!reply || run !== this.currentRun) return { status: 'cancelled' };

    const { result } = reply;
    this.log.info(`${file.path}:${result.line}: ${result.stopped} after ${result.queries} queries`);
    const onLandscape = await this.review.show({ uri: document.uri, file, ...reply });
    void this.mapLandscape({ file, selector, model: settings.model }, run.token, onLandscape);
    return { status: 'shown', result };
  }

  /** Cancels the attack or the landscape in progress. */
  stop(): void {
    this.currentRun?.cancel();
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

  private async mapLandscape(
    subject: Subject,
    token: CancellationToken,
    show: (state: LandscapeState) => void,
  ): Promise<void> {
    let grid: Landscape | undefined;
    try {
      await this.engine.run(LANDSCAPE, subject, token, (latest) => {
        grid = latest;
        show({ status: 'running', grid });
      });
      show({ status: grid?.done ? 'done' : 'stopped', grid });
    } catch (error) {
      show({ status: 'failed', grid, failure: messageOf(error) });
    }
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
