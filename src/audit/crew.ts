import { range } from '../core/lists.js';
import { Thread } from '../core/threads.js';
import type { ModelOptions } from '../models/index.js';
import type { AuditService } from './thread.js';

export type Member = Thread<AuditService>;

/** Worker threads that each hold a copy of one model. No more are started than there is work for. */
export class Crew {
  private readonly members: Member[] = [];

  /** `device` becomes the one that the first member chooses, so that it is probed once and all agree. */
  constructor(
    private readonly model: string | undefined,
    public device: ModelOptions['device'],
    private readonly most: number,
    private readonly signal?: AbortSignal,
  ) {
    signal?.addEventListener('abort', this.cancel);
  }

  async hireFor(jobs: number): Promise<void> {
    if (!this.members.length) this.device = await this.hire();
    await Promise.all(range(Math.min(jobs, this.most) - this.members.length).map(() => this.hire()));
  }

  /** Gives each job to the next member that is free, until they are done or cancelled. */
  async share<Job>(
    jobs: readonly Job[],
    run: (member: Member, job: Job, index: number) => Promise<void>,
  ): Promise<void> {
    const waiting = jobs.entries();
    await Promise.all(
      this.members.map(async (member) => {
        for (const [index, job] of waiting) if (!this.signal?.aborted) await run(member, job, index);
      }),
    );
  }

  async close(): Promise<void> {
    this.signal?.removeEventListener('abort', this.cancel);
    await Promise.all(this.members.map((member) => member.close()));
  }

  private hire() {
    const member = new Thread<AuditService>('audit-thread');
    this.members.push(member);
    return member.call((service) => service.open(this.model, { device: this.device, threads: 1 }));
  }

  private readonly cancel = () => {
    // A member that has failed has already rejected its job.
    void Promise.allSettled(this.members.map((member) => member.call((service) => service.cancel())));
  };
}
