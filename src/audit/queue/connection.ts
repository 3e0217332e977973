// What an audit and its workers agree on.
import { Redis, type RedisOptions } from 'ioredis';
import { InputError, messageOf, ModelError } from '../../core/errors.js';
import type { ModelIdentity } from '../work/identity.js';
import type { Job, Outcome } from '../work/jobs.js';

export const QUEUE_NAME = 'misnomer';
/** Holds the id of the audit that has the queue. It expires, so a killed audit lets go. */
export const LEASE = { key: `${QUEUE_NAME}:audit`, seconds: 10 };

/** The model has no name here: a worker checks its own against the answers, and could not open another. */
export interface Order {
  readonly audit: string;
  readonly release: string;
  readonly model: Omit<ModelIdentity, 'name'>;
  readonly job: Job;
}

/** A `fault` ends the audit. */
export type Reply = { outcome: Outcome } | { fault: string; isInput: boolean };

/** A Redis URL, which is never shown whole: it may hold a password. */
export class Address {
  readonly shown: string;
  readonly database: string;

  constructor(private readonly url: string) {
    const parsed = URL.parse(url);
    if (
      !parsed?.host ||
      !/^rediss?:$/.test(parsed.protocol) ||
      !/^\/?\d*$/.test(parsed.pathname) ||
      parsed.hash
    ) {
      throw new InputError(
        '--queue takes a URL such as redis://:password@host:6379/0, with any / ? # or @ in the password percent-encoded',
      );
    }
    this.shown = `${parsed.protocol}//${parsed.host}${parsed.pathname}`;
    this.database = String(Number(parsed.pathname.slice(1)));
  }

  /** Fails at once if Redis cannot be reached. A connection that is lost later is made again. */
  async connect(options: RedisOptions): Promise<Redis> {
    const password = process.env.MISNOMER_REDIS_PASSWORD;
    const redis = new Redis(this.url, { password, ...options, lazyConnect: true });
    const signal = AbortSignal.timeout(10_000);
    const failure = new Promise<never>((_, reject) => {
      redis.on('error', reject);
      signal.onabort = () => reject(new Error('no answer'));
    });
    try {
      await Promise.race([failure, redis.connect()]);
      return redis;
    } catch (error) {
      redis.disconnect();
      throw this.failure('cannot reach Redis', error);
    }
  }

  failure(what: string, cause?: unknown): ModelError {
    // A host with several addresses fails with no message but a code.
    const why = cause === undefined ? '' : ` (${messageOf(cause) || (cause as NodeJS.ErrnoException).code!})`;
    return new ModelError(`${this.shown}: ${what}${why}`);
  }
}
