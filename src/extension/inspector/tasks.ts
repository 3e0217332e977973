import { type CancellationToken, CancellationTokenSource } from 'vscode-jsonrpc';
import { messageOf } from '../../core/errors.js';
import type { Task, TaskName } from '../../protocol/panel.js';

export type Work = (token: CancellationToken, report: (data: unknown) => void) => Promise<unknown>;

/** Runs each named task once at a time, and hears nothing from a run that has been ended. */
export class TaskRunner {
  private readonly running = new Map<TaskName, CancellationTokenSource>();

  constructor(private readonly onChange: (name: TaskName, change: Partial<Task>) => void) {}

  async run(name: TaskName, work: Work): Promise<void> {
    if (this.running.has(name)) return;
    const run = new CancellationTokenSource();
    const change = (task: Partial<Task>) => {
      if (this.running.get(name) !== run) return;
      if (task.status === 'done' || task.status === 'failed') this.running.delete(name);
      this.onChange(name, task);
    };
    this.running.set(name, run);
    change({ status: 'running', failure: undefined });
    try {
      await work(run.token, (data) => change({ data }));
      change({ status: 'done' });
    } catch (error) {
      change({ status: 'failed', failure: messageOf(error) });
    }
  }

  end(status: 'paused' | 'stopped', isEnded: (name: TaskName) => boolean): void {
    for (const [name, run] of this.running) {
      if (!isEnded(name)) continue;
      this.running.delete(name);
      run.cancel();
      this.onChange(name, { status });
    }
  }
}
