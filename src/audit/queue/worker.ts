import { once } from 'node:events';
import { hostname } from 'node:os';
import { Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { untilAborted } from '../../core/aborting.js';
import { InputError, messageOf, ModelError } from '../../core/errors.js';
import type { CrewOptions } from '../options.js';
import { RELEASE } from '../release.js';
import { Crew } from '../work/crew.js';
import { isSameModel, type ModelIdentity } from '../work/identity.js';
import type { Material } from '../work/jobs.js';
import { Address, HEARTBEAT, QUEUE_NAME, type Fault, type Order } from './connection.js';
import { Depot } from './depot.js';

/** A killed worker's job is redone within about seven seconds, and given up after it has cost four workers. */
const RECOVERY = { lockDuration: 5000, lockRenewTime: 1000, stalledInterval: 1000, maxStalledCount: 3 };

export interface WorkerOptions extends CrewOptions {
  readonly signal: AbortSignal;
  readonly onNotice: (message: string) => void;
}

/** Does the jobs of any audit until it is cancelled, or its model dies. Resolves to how many it did. */
export async function work(url: string, options: WorkerOptions): Promise<{ jobs: number }> {
  let told: string | undefined;
  const tell = (message: string) => told !== message && options.onNotice((told = message));
  const address = new Address(url);
  const connection = await address.connect(options.signal);
  connection.on('ready', () => tell(`${address.shown}: connected again`));
  connection.on('reconnecting', () => tell(`${address.shown}: lost Redis, and trying again`));

  const crew = new Crew(options);
  const death = new AbortController();
  const ending = AbortSignal.any([options.signal, death.signal]);
  const fetch = materialFetcher();
  let worker: Worker<Order, Fault | undefined> | undefined;
  let heart: NodeJS.Timeout | undefined;
  let jobs = 0;

  async function answer(jobId: string, order: Order, own: ModelIdentity): Promise<Fault | undefined> {
    const depot = new Depot(connection, order.audit);
    try {
      checkOrder(order, own);
      const materials = await Promise.all(order.job.materials.map((field) => fetch(depot, field)));
      // Its audit has ended, and nobody waits for it.
      if (!materials.every((material) => material !== undefined)) return undefined;
      await depot.putOutcomes(jobId, await crew.run({ ...order.job, materials }));
      jobs++;
      return undefined;
    } catch (error) {
      // Ctrl+C also reaches a model's command. That must not end the audit: another worker redoes the job.
      if (ending.aborted) await new Promise(() => undefined);
      tell(messageOf(error));
      return {
        fault: `the worker on ${hostname()}: ${messageOf(error)}`,
        isInput: error instanceof InputError,
      };
    }
  }

  try {
    const { identity } = await untilAborted(crew.open(), ending);
    await untilAborted(crew.prepare(crew.size), ending);
    worker = new Worker<Order, Fault | undefined>(QUEUE_NAME, ({ id, data }) => answer(id!, data, identity), {
      ...RECOVERY,
      connection,
      concurrency: crew.size,
    })
      // A lost connection is told of above.
      .on('error', () => undefined)
      .on('completed', (_, reply) => reply && !reply.isInput && death.abort(new ModelError(reply.fault)));
    await untilAborted(worker.waitUntilReady(), ending);
    beat(connection);
    heart = setInterval(beat, 1000, connection);
    tell(`${address.shown}: ready for jobs with ${identity.name}, ${crew.size} at a time`);
    if (!ending.aborted) await once(ending, 'abort');
    death.signal.throwIfAborted();
    return { jobs };
  } finally {
    clearInterval(heart);
    // Jobs under way are left for another worker to redo.
    await worker?.close(true);
    connection.disconnect();
    await crew.close();
  }
}

function beat(redis: Redis): void {
  if (redis.status === 'ready') redis.set(HEARTBEAT.key, '', 'EX', HEARTBEAT.seconds).catch(() => undefined);
}

/** Jobs come grouped by file, so the last one is kept. */
function materialFetcher() {
  let last: { field: string; material?: Material } | undefined;
  return async (depot: Depot, field: string): Promise<Material | undefined> => {
    const kept = last;
    if (kept?.field === field) return (await depot.has(field)) ? kept.material : undefined;
    return (last = { field, material: await depot.get<Material>(field) }).material;
  };
}

function checkOrder({ release, model }: Order, own: ModelIdentity): void {
  if (release !== RELEASE) throw new InputError(`it has Misnomer ${RELEASE}, and the audit has ${release}`);
  if (!isSameModel(own, model)) throw new InputError(`its model, ${own.name}, is not the audit's`);
}
