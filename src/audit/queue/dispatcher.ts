import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import { untilAborted } from '../../core/aborting.js';
import { InputError, ModelError } from '../../core/errors.js';
import type { AuditOptions } from '../options.js';
import { RELEASE } from '../release.js';
import type { ModelIdentity } from '../work/identity.js';
import { givenUp, type Job, type Material, type Outcome, type Workforce } from '../work/jobs.js';
import { Address, HEARTBEAT, PATIENCE_SECONDS, QUEUE_NAME, type Fault, type Order } from './connection.js';
import { Depot } from './depot.js';

const LOST = 'Redis has lost the queue';

/** An audit's end of the queue, which other audits may share. A job is settled by its first reply, however often it was done. */
export class Dispatcher implements Workforce {
  readonly size = 256;
  private readonly address: Address;
  private readonly id = randomUUID();
  private readonly pending = new Map<
    string,
    { settle(reply?: Fault | 'failed'): void; reject(error: Error): void }
  >();
  /** What the depot holds. A file is sent once for all of its functions that are under way. */
  private readonly sent = new Map<Material, { field: string; jobs: number }>();
  private readonly closing = new AbortController();
  private count = 0;
  private redis?: Redis;
  private depot!: Depot;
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

  async open({ task, isExternal, configuration, release, facts, probes }: ModelIdentity): Promise<void> {
    this.model = { task, isExternal, configuration, release, facts, probes };
    const redis = (this.redis = await this.address.connect(this.closing.signal, 1000 * PATIENCE_SECONDS));
    this.depot = new Depot(redis, this.id);
    // Lost connections show in the watch, so the libraries' own reports of them are dropped.
    this.queue = new Queue<Order>(QUEUE_NAME, { connection: redis }).on('error', () => undefined);
    // Only a pattern, which never connects: the listener makes its own copy, whose reads may block.
    const connection = redis.duplicate({ commandTimeout: undefined });
    // From the start of the stream, since a job may be done before the listener's first read.
    this.events = new QueueEvents(QUEUE_NAME, { connection, lastEventId: '0' })
      .on('error', () => undefined)
      .on('completed', ({ jobId, returnvalue }) =>
        this.pending.get(jobId)?.settle((returnvalue as Fault | null) ?? undefined),
      )
      .on('failed', ({ jobId }) => this.pending.get(jobId)?.settle('failed'));
    await untilAborted(this.events.waitUntilReady(), AbortSignal.timeout(1000 * PATIENCE_SECONDS)).catch(
      (error: unknown) => {
        throw this.fail(error);
      },
    );
    this.watch(redis).catch((error: unknown) => this.fail(error));
  }

  async run(job: Job): Promise<Outcome[]> {
    if (this.fault) throw this.fault;
    const jobId = this.nextId();
    const orFail = (work: Promise<unknown>) => void work.catch((error: unknown) => this.fail(error));
    // One connection keeps the order, so the materials are there before the job is.
    const materials = job.materials.map((material) => {
      const entry = this.sent.get(material) ?? { field: this.nextId(), jobs: 0 };
      if (!entry.jobs++) orFail(this.depot.putMaterial(entry.field, material));
      this.sent.set(material, entry);
      return entry.field;
    });
    const order = { audit: this.id, release: RELEASE, model: this.model, job: { ...job, materials } };
    orFail(this.queue!.add('job', order, { jobId, removeOnComplete: true, removeOnFail: true }));

    const reply = await new Promise<Fault | 'failed' | undefined>((settle, reject) =>
      this.pending.set(jobId, { settle, reject }),
    );
    this.pending.delete(jobId);
    if (typeof reply === 'object') throw new (reply.isInput ? InputError : ModelError)(reply.fault);
    const outcomes = reply
      ? givenUp(job, 'every worker that took it was lost')
      : await this.depot.get<Outcome[]>(jobId).catch((error: unknown) => Promise.reject(this.fail(error)));
    if (!outcomes) throw this.fail(this.address.failure(LOST));
    if (!this.closing.signal.aborted) orFail(this.depot.remove([jobId, ...this.release(job.materials)]));
    return outcomes;
  }

  async close(): Promise<void> {
    this.closing.abort();
    const { redis, queue } = this;
    // While Redis is away this never settles, though it does close the connection.
    this.events?.close().catch(() => undefined);
    if (queue && redis?.status === 'ready') {
      const clearing = [this.depot.clear(), ...[...this.pending.keys()].map((jobId) => queue.remove(jobId))];
      // What is left expires, or is discarded by the next worker.
      await Promise.race([Promise.allSettled(clearing), setTimeout(2000, undefined, { ref: false })]);
    }
    redis?.disconnect();
  }

  private nextId(): string {
    return `${this.id}-${this.count++}`;
  }

  /** Returns the fields that no job needs any more. */
  private release(materials: readonly Material[]): string[] {
    return materials.flatMap((material) => {
      const entry = this.sent.get(material)!;
      if (--entry.jobs) return [];
      this.sent.delete(material);
      return entry.field;
    });
  }

  /** Ends the audit, rather than let it wait for ever, when Redis or the last worker has gone. */
  private async watch(redis: Redis): Promise<void> {
    const { wait = 60, onNotice } = this.options;
    const { address } = this;
    const advice = `start one with: misnomer worker --queue ${address.shown}`;
    for (let renewals = 1, alone = 0; ; renewals++) {
      // A count also shows a Redis that came back from an older snapshot, without the latest jobs.
      if ((await this.depot.renew()) < renewals) throw address.failure(LOST);
      await setTimeout(1000, undefined, { signal: this.closing.signal });
      alone = (await redis.exists(HEARTBEAT.key)) ? 0 : alone + 1;
      if (alone >= wait) throw address.failure(`no worker for ${wait} s; ${advice}`);
      if (alone === 3) onNotice?.(`waiting for a worker; ${advice}`);
    }
  }

  private fail(error: unknown): Error {
    this.fault ??= error instanceof ModelError ? error : this.address.failure('Redis failed', error);
    for (const job of this.pending.values()) job.reject(this.fault);
    return this.fault;
  }
}
