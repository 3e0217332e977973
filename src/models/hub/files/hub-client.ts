// The three requests that Misnomer makes of the hub. Replies are checked, since they become paths.
import { HubApiError, listFiles, modelInfo } from '@huggingface/hub';
import * as z from 'zod';
import { proxiedFetch, whyFetchFailed } from '../../remote/proxy.js';
import { hubToken, hubUrl, stallMs } from './hub-environment.js';
import { isPlainPath } from './repository-name.js';

export const Commit = z.string().regex(/^[0-9a-f]{40}$/);
export const Entry = z.object({
  path: z.string().refine(isPlainPath),
  size: z.number(),
  /** SHA-256 for a large file, and Git's own hash for a small one. */
  checksum: z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/),
});
export type Entry = z.infer<typeof Entry>;

/** How long a cached model waits for a hub that does not answer. */
const PATIENCE_WITH_CACHE_MS = 10_000;

/** The library refuses a mirror's token for not starting with `hf_`, and sends the hub's to any page that a reply names. */
async function fetchWithToken(...[url, init]: Parameters<typeof fetch>): Promise<Response> {
  const request = new Request(url, init);
  const token = hubToken();
  if (token && new URL(request.url).origin === new URL(hubUrl()).origin)
    request.headers.set('authorization', `Bearer ${token}`);
  return proxiedFetch(request, init?.signal);
}

function connection(patienceMs: number): { hubUrl: string; fetch: typeof fetch } {
  return {
    hubUrl: hubUrl(),
    fetch: (url, init) => fetchWithToken(url, { ...init, signal: AbortSignal.timeout(patienceMs) }),
  };
}

export async function commitOf(name: string, revision: string, isCached: boolean): Promise<string> {
  const patienceMs = isCached ? PATIENCE_WITH_CACHE_MS : stallMs();
  const { sha } = await modelInfo({ ...connection(patienceMs), name, revision, additionalFields: ['sha'] });
  if (!Commit.safeParse(sha).success) throw new Error('its reply names no commit');
  return sha;
}

export async function entriesOf(name: string, revision: string): Promise<Entry[]> {
  const entries: Entry[] = [];
  const repo = { type: 'model', name } as const;
  for await (const file of listFiles({ ...connection(stallMs()), repo, revision, recursive: true })) {
    const entry = Entry.safeParse({ ...file, checksum: file.lfs?.oid ?? file.oid });
    if (file.type === 'file' && entry.success) entries.push(entry.data);
  }
  return entries;
}

/** A file's bytes from `start` on. The library's download has no time-out, and loses the status of a refusal. */
export async function* contentOf(name: string, commit: string, { path, size }: Entry, start: number) {
  const stall = new AbortController();
  const timer = setTimeout(() => stall.abort(new Error(`nothing came for ${stallMs() / 1000} s`)), stallMs());
  try {
    const { ok, status, url, body } = await fetchWithToken(`${hubUrl()}/${name}/resolve/${commit}/${path}`, {
      headers: start ? { range: `bytes=${start}-` } : {},
      signal: stall.signal,
    });
    if (!ok) throw new HubApiError(url, status, undefined, `the hub answered ${status}`);
    // Not every mirror heeds a range.
    let position = status === 206 ? start : 0;
    for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
      timer.refresh();
      yield chunk.subarray(Math.max(0, start - position), size - position);
      if ((position += chunk.length) >= size) return;
    }
    throw new Error('the hub sent less than it had listed');
  } finally {
    clearTimeout(timer);
    stall.abort();
  }
}

export const isRefusal = (error: unknown): error is HubApiError =>
  error instanceof HubApiError && [401, 403, 404].includes(error.statusCode);

export function reasonOf(error: unknown): string {
  if (isRefusal(error))
    return `the hub answered ${error.statusCode}; check the name, and set HF_TOKEN for a private or gated model`;
  const reason = whyFetchFailed(error);
  const token = hubToken();
  return token ? reason.replaceAll(token, '[HF_TOKEN]') : reason;
}
