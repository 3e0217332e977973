import { LONGEST_TIMER_MS } from '../../core/timers.js';

export interface RemoteOptions {
  /** For a chat endpoint: the template of the message. */
  readonly prompt?: string;
  /** For a chat endpoint: the answers that count. Without them, the whole reply is the prediction. */
  readonly labels?: readonly string[];
  /** For a chat endpoint: the name by which the server knows the model. */
  readonly servedModel?: string;
  /** For a chat endpoint: the most requests under way at once. */
  readonly parallelRequests?: number;
  /** Sent to the URL as a bearer token. */
  readonly apiKey?: string;
  /** The environment variable that holds `apiKey`. */
  readonly apiKeyEnv?: string;
  /** The seconds to wait for one reply. */
  readonly requestTimeout?: number;
  /** How often a failed request is sent again. */
  readonly retries?: number;
  /** The folder in which a command runs. */
  readonly cwd?: string;
}

export const REMOTE_DEFAULTS = { parallelRequests: 4, requestTimeout: 60, retries: 3 };

export function timeoutMsOf(
  { requestTimeout }: RemoteOptions,
  byDefault = REMOTE_DEFAULTS.requestTimeout,
): number {
  return Math.min(1000 * (requestTimeout ?? byDefault), LONGEST_TIMER_MS);
}
