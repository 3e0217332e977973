import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import { InputError, ModelError } from '../../core/errors.js';
import type { AuditOptions } from '../options.js';
import { RELEASE } from '../release.js';
import type { ModelIdentity } from '../work/identity.js';
import { nameOfMaterial, type Job, type Outcome, type Workforce } from '../work/jobs.js';
import { Address, LEASE, QUEUE_NAME, type Order, type Reply } from './connection.js';

const RENEW = `if redis.call('get', KEYS[1]) == ARGV[1] then return redis.call('expire', KEYS[1], ARGV[2]) end`;

interface Pending {
  readonly name: string;
  resolve(outcome: Outcome): void;
  reject(error: Error): void;
}

/** An audit's end of the queue. A job is settled by its first reply, however often it was done. */
export class Dispatcher implements Workforce {
  readonly size = 256;
  private readonly address: Address;
  private readonly id = randomUUID();
  private readonly pending = new Map<string, Pending>();
  private readonly closing = new AbortController();
  private sent = 0;
  private redis?: Redis;
  private queue?: Queue<Order>;
  private events?: QueueEvents;
  private model!: Order['model'];
  private fault?: Error;

  constructor(
    url: string,
    private readonly options: Pick<AuditOptions, 'wait' | 'onNotice'>,
  ) {
    this.address = new Address(url);
  }

  async open({ task, isExternal, configuration, facts, probes }: ModelIdentity): Promise<void> {
    this.model = { task, isExternal, configuration, facts, probes };
    const redis = (this.redis = await this.address.connect({ commandTimeout: 1000 * LEASE.seconds }));
    await this.takeLease(redis);
    // Lost connections show in the watch, so the libraries' own reports of them are dropped.
    this.queue = new Queue<Order>(QUEUE_NAME, { connection: redis }).on('error', () => undefined);
    // A killed audit leaves its jobs behind.
    await this.queue.obliterate({ force: true });
    // Only a pattern, which never connects: the listener makes its own copy, whose reads may block.
    const connection = redis.duplicate({ commandTimeout: undefined, maxRetriesPerRequest: null });
    this.events = new QueueEvents(QUEUE_NAME, { connection, lastEventId: '0' })
      .on('error', () => undefined)
      .on('completed', ({ jobId, returnvalue }) => this.settle(jobId, returnvalue as Reply))
      .on('failed', ({ jobId }) => {
        const skipped = [`${this.pending.get(jobId)?.name ?? ''}: every worker that took it was lost`];
        this.settle(jobId, { outcome: { skipped } });
      });
    this.watch(redis, this.queue).catch((error: unknown) => this.fail(error));
  }

  run(job: Job): Promise<Outcome> {
    if (this.fault) return Promise.reject(this.fault);
    const jobId = `${this.id}-${this.sent++}`;
    const order = { audit: this.id, release: RELEASE, model: this.model, job };
    this.queue!.add('job', order, { jobId, removeOnComplete: true, removeOnFail: true }).catch(
      (error: unknown) => this.fail(error),
    );
    const name = nameOfMaterial(job.material);
    return new Promise((resolve, reject) => this.pending.set(jobId, { name, resolve, reject }));
  }

  async close(): Promise<void> {
    this.closing.abort();
    const { redis, queue } = this;
    await this.events?.close();
    // If Redis is away, or another audit has the queue, that audit or the next clears it.
    if (queue && redis?.status === 'ready') await Promise.allSettled([this.clear(redis, queue)]);
    redis?.disconnect();
  }

  private async clear(redis: Redis, queue: Queue): Promise<void> {
    if (!(await this.renewLease(redis))) return;
    await queue.obliterate({ force: true });
    await redis.del(LEASE.key);
  }

  private async takeLease(redis: Redis): Promise<void> {
    const deadline = performance.now() + 1000 * (LEASE.seconds + 1);
    for (let tries = 0; !(await redis.set(LEASE.key, this.id, 'EX', LEASE.seconds, 'NX')); tries++) {
      if (!tries)
        this.options.onNotice?.(`${this.address.shown}: waiting for another audit to let go of this queue`);
      if (performance.now() > deadline) {
        throw new InputError(
          `${this.address.shown}: another audit is using this queue; wait, or end the URL with another database's number`,
        );
      }
      await setTimeout(250, undefined, { signal: this.closing.signal });
    }
  }

  private renewLease(redis: Redis): Promise<unknown> {
    return redis.eval(RENEW, 1, LEASE.key, this.id, LEASE.seconds);
  }

  /** Ends the audit, rather than let it wait for ever, when Redis or the last worker has gone. */
  private async watch(redis: Redis, queue: Queue): Promise<void> {
    const { wait = 60, onNotice } = this.options;
    const { address } = this;
    for (let alone = 0; ;) {
      await setTimeout(1000, undefined, { signal: this.closing.signal });
      if (!(await this.renewLease(redis))) throw address.failure('Redis has lost the queue');
      // Replies hold source, which a killed audit must not leave behind.
      await redis.expire(queue.toKey('events'), LEASE.seconds);
      const workers = await queue.getWorkers();
      // Redis lists the clients of every database. Where it will not list them, there is no `db`.
      alone = workers.some(({ db = address.database }) => db === address.database) ? 0 : alone + 1;
      const advice = `start one with: misnomer worker --queue ${address.shown}`;
      if (alone >= wait) throw address.failure(`no worker for ${wait} s; ${advice}`);
      if (alone === 3) onNotice?.(`waiting for a worker; ${advice}`);
    }
  }

  private settle(jobId: string, reply: Reply): void {
    const job = this.pending.get(jobId);
    this.pending.delete(jobId);
    if ('outcome' in reply) job?.resolve(reply.outcome);
    else job?.reject(new (reply.isInput ? InputError : ModelError)(reply.fault));
  }

  private fail(error: unknown): void {
    this.fault ??= error instanceof ModelError ? error : this.address.failure('Redis failed', error);
    for (const job of this.pending.values()) job.reject(this.fault);
  }
}
