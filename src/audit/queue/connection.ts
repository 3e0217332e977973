// What an audit and its workers agree on.
import { isIP } from 'node:net';
import { Redis } from 'ioredis';
import { untilAborted } from '../../core/aborting.js';
import { InputError, messageOf, ModelError } from '../../core/errors.js';
import type { ModelIdentity } from '../work/identity.js';
import type { Job } from '../work/jobs.js';

export const QUEUE_NAME = 'misnomer';
/** How long Redis, or an audit, may be silent before it counts as gone. */
export const PATIENCE_SECONDS = 10;
/** Workers renew this key. Redis's list of clients would keep one that is frozen or cut off, and some hosts forbid it. */
export const HEARTBEAT = { key: `${QUEUE_NAME}:worker`, seconds: 3 };

export interface Order {
  readonly audit: string;
  readonly release: string;
  /** It has no name here: a worker checks its own against the answers, and could not open another. */
  readonly model: Omit<ModelIdentity, 'name'>;
  /** The materials are fields of the audit's depot. */
  readonly job: Omit<Job, 'materials'> & { readonly materials: readonly string[] };
}

/** A reply that ends the audit. Outcomes go to the depot. */
export interface Fault {
  readonly fault: string;
  readonly isInput: boolean;
}

/** A Redis URL, which is never shown whole: it may hold a password. */
export class Address {
  readonly shown: string;
  private readonly url: URL;

  constructor(text: string) {
    const url = URL.parse(text);
    const hasStrayPercent = /%(?![\da-f]{2})/i.test(text);
    if (
      !url?.host ||
      !/^rediss?:$/.test(url.protocol) ||
      !/^\/?\d*$/.test(url.pathname) ||
      url.hash ||
      hasStrayPercent
    ) {
      throw new InputError(
        '--queue takes a URL such as redis://:password@host:6379/0, with any / ? # % or @ in the password percent-encoded',
      );
    }
    // To ioredis, a URL with only a user has an empty password, which outranks any option.
    url.password ||= encodeURIComponent(process.env.MISNOMER_REDIS_PASSWORD ?? '');
    this.url = url;
    this.shown = `${url.protocol}//${url.host}${url.pathname}`;
  }

  /** Fails at once if Redis cannot be reached. A connection that is lost later is made again. */
  async connect(signal: AbortSignal, commandTimeout?: number): Promise<Redis> {
    const { href, protocol, hostname } = this.url;
    const isNamed = !isIP(hostname) && !hostname.startsWith('[');
    const redis = new Redis(href, {
      lazyConnect: true,
      commandTimeout,
      maxRetriesPerRequest: null,
      // The default backs off to five seconds, which is half of an audit's patience.
      retryStrategy: () => 250,
      // Hosted servers choose their certificate by this name, which ioredis does not send by itself.
      tls: protocol === 'rediss:' ? { servername: isNamed ? hostname : undefined } : undefined,
    });
    const timeout = AbortSignal.timeout(1000 * PATIENCE_SECONDS);
    const failure = new Promise<never>((_, reject) => redis.on('error', reject));
    try {
      await untilAborted(untilAborted(Promise.race([failure, redis.connect()]), timeout), signal);
      return redis;
    } catch (error) {
      redis.disconnect();
      signal.throwIfAborted();
      throw this.failure('cannot reach Redis', timeout.aborted ? 'no answer' : error);
    }
  }

  failure(what: string, cause?: unknown): ModelError {
    // A host with several addresses fails with no message but a code.
    const why = cause === undefined ? '' : ` (${messageOf(cause) || (cause as NodeJS.ErrnoException).code!})`;
    return new ModelError(`${this.shown}: ${what}${why}`);
  }
}
