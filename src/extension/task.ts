import {
  CancellationError,
  type CancellationToken,
  CancellationTokenSource,
  type Progress,
  ProgressLocation,
  window,
} from 'vscode';
import type { Engine } from './engine.js';
import { orCancel } from './outcome.js';
import { withoutLinks } from './wording.js';

/** Most attacks end sooner, and a notification would only flash. */
const QUIET_MS = 400;

type Work<Result> = (
  token: CancellationToken,
  report: (message: string) => void,
) => Promise<Result | undefined>;

/** Work that the user waits for, one piece at a time, under a notification that can cancel it. */
export class Task {
  private current?: CancellationTokenSource;

  /** Throws a CancellationError if the work leaves no result, or a newer run has overtaken it. */
  async run<Result>(title: string, engine: Engine, work: Work<Result>): Promise<Result> {
    this.stop();
    const run = (this.current = new CancellationTokenSource());
    let notification: Progress<{ message: string }> | undefined;
    let message = '';
    const report = (latest: string) => {
      message = withoutLinks(latest);
      notification?.report({ message });
    };
    const downloads = engine.onDownload(({ path, bytes }) =>
      report(`downloading ${path} (${(bytes / 1e6).toFixed(1)} MB)`),
    );

    const working = work(run.token, report);
    const timer = setTimeout(() => {
      const options = {
        location: ProgressLocation.Notification,
        title: withoutLinks(title),
        cancellable: true,
      };
      void window.withProgress(options, (progress, cancelButton) => {
        (notification = progress).report({ message });
        cancelButton.onCancellationRequested(() => run.cancel());
        return Promise.allSettled([working]);
      });
    }, QUIET_MS);
    try {
      const result = await working;
      if (run !== this.current) throw new CancellationError();
      return orCancel(result);
    } finally {
      clearTimeout(timer);
      downloads.dispose();
    }
  }

  stop(): void {
    this.current?.cancel();
  }
}
