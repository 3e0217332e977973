import type { Program } from '../../core/source.js';
import type { Task } from '../../core/tasks.js';
import type { Answer } from './answer.js';

/** Far more than any batch of answers, and little enough to hold. */
export const LONGEST_REPLY = 16_000_000;
export const TOO_LONG = `its reply is longer than ${LONGEST_REPLY / 1e6} MB`;

/** Carries one JSON request to a model, and brings back the text of its reply. */
export interface Transport {
  send(request: object, signal: AbortSignal): Promise<string>;
  start?(): void;
  /** A later request starts afresh. */
  stop?(): Promise<void>;
}

/** A way of asking for answers over a transport. */
export interface Endpoint {
  readonly task: Task;
  readonly transport: Transport;
  readonly programsPerRequest: number;
  readonly parallelRequests: number;
  /** Every answer that counts, if they are known beforehand. */
  readonly labels?: readonly string[];
  /** Whether it may answer one text in two ways. */
  readonly maySample?: boolean;
  ask(programs: readonly Program[], signal: AbortSignal): Promise<Answer[]>;
}
