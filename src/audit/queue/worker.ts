import { once } from 'node:events';
import { hostname } from 'node:os';
import { Worker } from 'bullmq';
import { untilAborted } from '../../core/aborting.js';
import { InputError, messageOf } from '../../core/errors.js';
import type { CrewOptions } from '../options.js';
import { RELEASE } from '../release.js';
import { Crew } from '../work/crew.js';
import { isSameModel, type ModelIdentity } from '../work/identity.js';
import { Address, LEASE, QUEUE_NAME, type Order, type Reply } from './connection.js';

/** A killed worker's job is redone within about seven seconds, and given up after it has cost four workers. */
const RECOVERY = { lockDuration: 5000, lockRenewTime: 1000, stalledInterval: 1000, maxStalledCount: 3 };

export interface WorkerOptions extends CrewOptions {
  readonly signal: AbortSignal;
  readonly onNotice: (message: string) => void;
}

/** Does the jobs of one audit after another until it is cancelled, or its model dies. Resolves to how many it did. */
export async function work(url: string, options: WorkerOptions): Promise<{ jobs: number }> {
  let told: string | undefined;
  const tell = (message: string) => told !== message && options.onNotice((told = message));
  const address = new Address(url);
  const connection = await address.connect({ maxRetriesPerRequest: null });
  connection.on('ready', () => tell(`${address.shown}: connected again`));
  connection.on('reconnecting', () => tell(`${address.shown}: lost Redis, and trying again`));

  const crew = new Crew(options);
  const death = new AbortController();
  const ending = AbortSignal.any([options.signal, death.signal]);
  let worker: Worker<Order, Reply> | undefined;
  let jobs = 0;
  try {
    const { identity } = await untilAborted(crew.open(), ending);
    await untilAborted(crew.prepare(crew.size), ending);
    const answer = async (order: Order): Promise<Reply> => {
      try {
        checkOrder(order, identity);
        // Nobody waits for the jobs of a killed audit.
        if ((await connection.get(LEASE.key)) !== order.audit)
          return { fault: 'the audit has lost the queue', isInput: true };
        const outcome = await crew.run(order.job);
        jobs++;
        return { outcome };
      } catch (error) {
        if (!ending.aborted) tell(messageOf(error));
        return {
          fault: `the worker on ${hostname()}: ${messageOf(error)}`,
          isInput: error instanceof InputError,
        };
      }
    };
    worker = new Worker<Order, Reply>(QUEUE_NAME, ({ data }) => answer(data), {
      ...RECOVERY,
      connection,
      concurrency: crew.size,
    })
      // Among them: a job that was cleared away with its audit.
      .on('error', () => undefined)
      .on('completed', (_, reply) => {
        if ('fault' in reply && !reply.isInput) death.abort(new Error(reply.fault));
      });
    await worker.waitUntilReady();
    tell(`${address.shown}: ready for jobs with ${identity.name}, ${crew.size} at a time`);
    if (!ending.aborted) await once(ending, 'abort');
    death.signal.throwIfAborted();
    return { jobs };
  } finally {
    // Jobs under way are left for another worker to redo.
    await worker?.close(true);
    connection.disconnect();
    await crew.close();
  }
}

function checkOrder({ release, model }: Order, own: ModelIdentity): void {
  if (release !== RELEASE) throw new InputError(`it has Misnomer ${RELEASE}, and the audit has ${release}`);
  if (!isSameModel(own, model)) throw new InputError(`its model, ${own.name}, is not the audit's`);
}
