import progress from 'cli-progress';
import { plain } from './output.js';

/** A bar with an ETA on stderr. Where that is not a terminal, a slow job prints a line every half minute. */
class Progress {
  private bar?: progress.SingleBar;
  private stage?: string;
  private readonly quietUntil = process.stderr.isTTY ? 0 : performance.now() + 5000;

  update(stage: string, done: number, total: number, detail = ''): void {
    if (performance.now() < this.quietUntil) return;
    if (this.stage !== stage) {
      this.stop();
      if (done === total) return;
      this.stage = stage;
      this.bar = new progress.SingleBar({
        format: `${stage} {bar} {value}/{total}  ETA {eta_formatted}  {detail}`,
        // Until it has an estimate, the library passes a word.
        formatTime: (time, ...rest) =>
          Number.isFinite(time) ? progress.Format.TimeFormat(time, ...rest) : '?',
        barsize: 24,
        clearOnComplete: true,
        // Otherwise the library turns the terminal's wrapping off, and Ctrl+C leaves it so.
        linewrap: true,
        etaBuffer: 200,
        noTTYOutput: true,
        notTTYSchedule: 30_000,
      });
      this.bar.start(total, done, { detail: plain(detail) });
    }
    this.bar?.setTotal(total);
    this.bar?.update(done, { detail: plain(detail) });
  }

  stop(): void {
    this.bar?.stop();
    this.bar = this.stage = undefined;
  }
}

export async function withProgress<Result>(work: (progress: Progress) => Promise<Result>): Promise<Result> {
  const shown = new Progress();
  try {
    return await work(shown);
  } finally {
    shown.stop();
  }
}
