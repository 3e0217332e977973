import { availableParallelism } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { ModelError } from '../../core/errors.js';
import { range } from '../../core/lists.js';
import { Thread } from '../../core/threads.js';
import { LONGEST_TIMER_MS } from '../../core/timers.js';
import { fetchModel, type ModelOptions } from '../../models/index.js';
import type { CrewOptions } from '../options.js';
import type { ModelIdentity } from './identity.js';
import { givenUp, type Job, type Outcome, type Workforce } from './jobs.js';
import type { AuditService } from './thread.js';

type Member = Thread<AuditService>;

/** A copy of a model grows with its batches, to about this many times its size when opened. */
const GROWTH = 2.5;
/** A GPU does not say how much memory it has free, so further copies may take no more than this. */
const GPU_BYTES = 2e9;
/** In seconds: how long a thread may take to close its model, and how far it may overrun a time-out. */
const PATIENCE = { closing: 30, overrun: 300 };

export interface ModelProfile {
  readonly identity: ModelIdentity;
  readonly device: string;
  readonly hasGradients: boolean;
  readonly note?: string;
}

/** Worker threads that each hold a copy of one model. No more are started than there is work and memory for. */
export class Crew implements Workforce {
  size = 1;
  private readonly members = new Set<Member>();
  private readonly idle: Member[] = [];
  private modelOptions: ModelOptions = {};
  private needs = { gradients: true };
  private isClosed = false;

  constructor(
    private readonly options: CrewOptions,
    private readonly patience = PATIENCE,
  ) {}

  /** Opens the first copy, which chooses the device for all and shows how much memory one takes. */
  async open(needs = this.needs): Promise<ModelProfile> {
    this.needs = needs;
    const { model, apiKey } = this.options;
    this.modelOptions = { ...(await fetchModel(model, this.options)), apiKey, threads: 1 };
    const before = process.memoryUsage.rss();
    await this.hire();
    const profile = await this.idle[0]!.call((service) => service.profile(this.modelOptions));
    const { device } = profile;
    if (device === 'external') {
      this.size = this.options.threads ?? 1;
    } else {
      const { threads = availableParallelism() } = this.options;
      const footprint = Math.max(process.memoryUsage.rss() - before, 1);
      const room = Math.min(process.availableMemory(), device === 'cpu' ? Infinity : GPU_BYTES);
      this.size = Math.min(threads, 1 + Math.floor(room / (GROWTH * footprint)));
      // The cores that have no copy of their own help the others.
      const threadsEach = Math.floor(threads / this.size);
      this.modelOptions = { ...this.modelOptions, device, threads: threadsEach };
      if (threadsEach > 1) await this.dismiss(this.idle.pop()!);
    }
    return profile;
  }

  async prepare(jobs: number): Promise<void> {
    await Promise.all(range(Math.min(jobs, this.size) - this.members.size).map(() => this.hire()));
  }

  /** A time-out is checked between runs of the model. A thread that is stuck elsewhere is replaced. */
  async run(job: Job): Promise<Outcome[]> {
    const member = this.idle.pop()!;
    const allowed =
      job.id === undefined ? Infinity : (job.settings.timeout ?? Infinity) + this.patience.overrun;
    const working = member.call((service) => service.run(job));
    const outcomes = await within(allowed, working).catch((error: unknown) => {
      // A worker goes on after a job with impossible options.
      this.idle.push(member);
      throw error;
    });
    if (outcomes) {
      this.idle.push(member);
      return outcomes;
    }
    await this.dismiss(member);
    await this.hire();
    return givenUp(job, 'a function was stuck long past its time-out');
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.members].map((member) => this.dismiss(member)));
  }

  private async hire(): Promise<void> {
    if (this.isClosed) throw new ModelError('the audit has ended');
    const member = new Thread<AuditService>('audit-thread');
    this.members.add(member);
    await member.call((service) => service.open(this.options.model, this.modelOptions, this.needs));
    this.idle.push(member);
  }

  private async dismiss(member: Member): Promise<void> {
    this.members.delete(member);
    // If it fails to close, it has already rejected its job.
    await within(this.patience.closing, Promise.allSettled([member.call((service) => service.close())]));
    await member.close();
  }
}

/** Undefined if `work` takes longer. */
async function within<Result>(seconds: number, work: Promise<Result>): Promise<Result | undefined> {
  const timer = new AbortController();
  const milliseconds = Math.min(1000 * seconds, LONGEST_TIMER_MS);
  try {
    return await Promise.race([
      work,
      setTimeout(milliseconds, undefined, { signal: timer.signal, ref: false }),
    ]);
  } finally {
    timer.abort();
  }
}
