import type { Redis } from 'ioredis';
import type { Material, Outcome } from '../work/jobs.js';
import { PATIENCE_SECONDS, QUEUE_NAME } from './connection.js';

const WRITE = `
  local reply = redis.call(ARGV[1], KEYS[1], ARGV[2], ARGV[3])
  redis.call('expire', KEYS[1], ${PATIENCE_SECONDS})
  return reply`;
/** Only the audit may create its key, since only the audit makes it expire. */
const REPLY = `if redis.call('exists', KEYS[1]) == 1 then redis.call('hset', KEYS[1], ARGV[1], ARGV[2]) end`;

/**
 * The one Redis key of an audit that holds code: its jobs' materials and their outcomes. It expires unless the audit
 * renews it, so a killed audit leaves no code behind, and its jobs are not done.
 */
export class Depot {
  private readonly key: string;

  constructor(
    private readonly redis: Redis,
    audit: string,
  ) {
    this.key = `${QUEUE_NAME}:audit:${audit}`;
  }

  /** Resolves to how often the key has been renewed. */
  async renew(): Promise<number> {
    return Number(await this.redis.eval(WRITE, 1, this.key, 'hincrby', 'renewals', '1'));
  }

  async putMaterial(field: string, material: Material): Promise<void> {
    await this.redis.eval(WRITE, 1, this.key, 'hset', field, JSON.stringify(material));
  }

  async putOutcomes(field: string, outcomes: readonly Outcome[]): Promise<void> {
    await this.redis.eval(REPLY, 1, this.key, field, JSON.stringify(outcomes));
  }

  async get<Value extends Material | Outcome[]>(field: string): Promise<Value | undefined> {
    const text = await this.redis.hget(this.key, field);
    return text === null ? undefined : (JSON.parse(text) as Value);
  }

  async has(field: string): Promise<boolean> {
    return Boolean(await this.redis.hexists(this.key, field));
  }

  async remove(fields: readonly string[]): Promise<void> {
    await this.redis.hdel(this.key, ...fields);
  }

  async clear(): Promise<void> {
    await this.redis.del(this.key);
  }
}
