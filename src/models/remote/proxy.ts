// Every request that Misnomer sends, to a model or to the hub, goes through here. Node's `fetch` reads no proxy itself.
import { messageOf } from '../../core/errors.js';

type Dispatcher = RequestInit['dispatcher'];

/** As `URL` spells them. Servers often print the unspecified address as their own. */
const THIS_MACHINE = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f\w\w:\w+\])$/;

/** As for a direct connection. Aborting a request does not end its wait for a tunnel, which keeps the process alive. */
const TUNNEL_TIMEOUT_MS = 10_000;

/** Kept, so that the next request finds its tunnel open. */
const agents = new Map<string, Promise<Dispatcher>>();

/** `fetch`, through `HTTPS_PROXY` unless `NO_PROXY` names the host. A proxy then sees the host's name, and no more. */
export async function proxiedFetch(request: Request, signal?: AbortSignal | null): Promise<Response> {
  const proxy = proxyFor(new URL(request.url));
  if (proxy && !agents.has(proxy)) agents.set(proxy, agentFor(proxy));
  return fetch(request, { signal, dispatcher: proxy ? await agents.get(proxy) : undefined });
}

/** Plain HTTP would show a proxy the code and the key. Like curl, this takes a proxy without a scheme. */
export function proxyFor({ protocol, hostname }: URL): string | undefined {
  if (protocol !== 'https:' || THIS_MACHINE.test(hostname)) return undefined;
  const proxy = [process.env.https_proxy, process.env.HTTPS_PROXY]
    .map((value) => value?.trim())
    .find(Boolean);
  return proxy?.replace(/^(?!\w+:\/\/)/, 'http://');
}

async function agentFor(httpsProxy: string): Promise<Dispatcher> {
  const { default: undici } = await import('undici');
  const clientFactory = (proxy: URL, options: object) =>
    new undici.Pool(proxy, { ...options, headersTimeout: TUNNEL_TIMEOUT_MS });
  try {
    // Node's types describe its own copy of the library.
    return new undici.EnvHttpProxyAgent({
      httpsProxy,
      httpProxy: '',
      clientFactory,
    }) as unknown as Dispatcher;
  } catch {
    // The value may hold a password.
    throw new Error('HTTPS_PROXY is not the URL of a proxy, such as http://HOST:PORT');
  }
}

export function whyFetchFailed(error: unknown): string {
  let cause = error;
  // `fetch` wraps the reason once, and a proxy's refusal twice.
  while ((cause instanceof TypeError || cause instanceof DOMException) && cause.cause) cause = cause.cause;
  // Failing to connect to each of a host's addresses gives an error with no message.
  return messageOf(cause instanceof AggregateError ? cause.errors[0] : cause);
}
