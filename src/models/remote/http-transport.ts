import ky, { HTTPError, TimeoutError } from 'ky';
import { counted } from '../../core/counted.js';
import type { ModelError } from '../../core/errors.js';
import type { Address } from './address.js';
import type { Discretion } from './discretion.js';
import { LONGEST_REPLY, TOO_LONG, type Transport } from './endpoint.js';
import { REMOTE_DEFAULTS, timeoutMsOf, type RemoteOptions } from './options.js';
import { proxiedFetch, proxyFor, whyFetchFailed } from './proxy.js';

const FIRST_DELAY_MS = 500;
const LONGEST_DELAY_MS = 60_000;
const PASSING_FAILURES = [408, 429, 500, 502, 503, 504, 529];

const HINTS: Partial<Record<number, string>> = {
  401: 'see --api-key-env',
  404: "a chat endpoint's URL ends in /chat/completions",
};

/** Posts to one URL, and to no other. */
export class HttpTransport implements Transport {
  constructor(
    private readonly address: Address,
    private readonly discretion: Discretion,
    private readonly options: RemoteOptions,
  ) {}

  async send(request: object, signal: AbortSignal): Promise<string> {
    let attempts = 0;
    try {
      return await ky
        .post(this.address.url, {
          json: request,
          headers: { authorization: this.address.authorization },
          // Following a redirect would send the code, and perhaps the key, to a host that the user never named.
          redirect: 'manual',
          signal,
          timeout: timeoutMsOf(this.options),
          fetch: (input) => {
            attempts++;
            return fetchWhole(input as Request);
          },
          retry: {
            limit: this.options.retries ?? REMOTE_DEFAULTS.retries,
            methods: ['post'],
            statusCodes: PASSING_FAILURES,
            afterStatusCodes: PASSING_FAILURES,
            retryOnTimeout: true,
            delay: (retry) => FIRST_DELAY_MS * 2 ** (retry - 1),
            backoffLimit: LONGEST_DELAY_MS,
            maxRetryAfter: LONGEST_DELAY_MS,
            shouldRetry: ({ error }) => (error.message === TOO_LONG ? false : undefined),
          },
        })
        .text();
    } catch (error) {
      signal.throwIfAborted();
      throw await this.explain(error, attempts > 1 ? `, after ${counted(attempts, 'attempt')}` : '');
    }
  }

  /** The error is not kept as a cause, since it holds the request and so the key. */
  private async explain(error: unknown, after: string): Promise<ModelError> {
    const { discretion, options } = this;
    if (error instanceof TimeoutError)
      return discretion.error(
        `no reply within ${timeoutMsOf(options) / 1000} s${after} (see --request-timeout)`,
      );
    if (error instanceof HTTPError) {
      const { status } = error.response;
      const hint = status < 400 ? 'redirects are not followed: name the final URL' : HINTS[status];
      return discretion.error(
        `HTTP ${status}${after}${hint ? ` (${hint})` : ''}`,
        await error.response.text(),
      );
    }
    const hint = proxyFor(this.address.url)
      ? ' (HTTPS_PROXY is set; NO_PROXY lists the hosts to reach directly)'
      : '';
    return discretion.error(`the request failed${after}${hint}`, whyFetchFailed(error));
  }
}

/** Reads the body too, so that the time-out and the retries cover a reply that stalls or breaks off. */
async function fetchWhole(request: Request): Promise<Response> {
  const response = await proxiedFetch(request);
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const part of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((length += part.length) > LONGEST_REPLY) throw new Error(TOO_LONG);
    parts.push(part);
  }
  return new Response(length ? Buffer.concat(parts) : null, response);
}
