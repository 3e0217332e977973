// The three requests that Misnomer makes of the hub. Replies are checked, since they become paths.
import { downloadFile, HUB_URL, HubApiError, listFiles, modelInfo } from '@huggingface/hub';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { messageOf } from '../../../core/errors.js';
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
const PATIENCE_MS = 10_000;

/** From the environment, or where `hf auth login` saves it. */
function tokenOf(): string | undefined {
  const { HF_TOKEN, HF_HOME, XDG_CACHE_HOME = join(homedir(), '.cache') } = process.env;
  const saved = join(HF_HOME ?? join(XDG_CACHE_HOME, 'huggingface'), 'token');
  return (HF_TOKEN ?? (existsSync(saved) ? readFileSync(saved, 'utf8') : '')).trim() || undefined;
}

function connection() {
  const { HF_ENDPOINT, HF_HUB_OFFLINE = '' } = process.env;
  if (/^(1|on|yes|true)$/i.test(HF_HUB_OFFLINE)) throw new Error('HF_HUB_OFFLINE is set');
  return { hubUrl: (HF_ENDPOINT || HUB_URL).replace(/\/+$/, ''), accessToken: tokenOf() };
}

const impatient: typeof fetch = (url, init) =>
  fetch(url, { ...init, signal: AbortSignal.timeout(PATIENCE_MS) });

export async function commitOf(name: string, revision: string): Promise<string> {
  const info = await modelInfo({
    ...connection(),
    name,
    revision,
    additionalFields: ['sha'],
    fetch: impatient,
  });
  if (!Commit.safeParse(info.sha).success) throw new Error('its reply names no commit');
  return info.sha;
}

export async function entriesOf(name: string, revision: string): Promise<Entry[]> {
  const entries: Entry[] = [];
  const repo = { type: 'model', name } as const;
  for await (const file of listFiles({
    ...connection(),
    repo,
    revision,
    recursive: true,
    fetch: impatient,
  })) {
    const entry = Entry.safeParse({ ...file, checksum: file.lfs?.oid ?? file.oid });
    if (file.type === 'file' && entry.success) entries.push(entry.data);
  }
  return entries;
}

export async function contentOf(name: string, commit: string, { path, size, checksum }: Entry) {
  const { hubUrl, accessToken } = connection();
  // The listing has said all that the library would ask again, in a request that not every mirror answers.
  const downloadInfo = { size, etag: checksum, url: `${hubUrl}/${name}/resolve/${commit}/${path}` };
  const blob = await downloadFile({ accessToken, repo: { type: 'model', name }, path, downloadInfo });
  return blob!.stream();
}

export const isRefusal = (error: unknown): error is HubApiError =>
  error instanceof HubApiError && [401, 403, 404].includes(error.statusCode);

export function reasonOf(error: unknown): string {
  if (isRefusal(error))
    return `the hub answered ${error.statusCode}; check the name, and set HF_TOKEN for a private or gated model`;
  const reason = messageOf((error instanceof TypeError && error.cause) || error);
  const token = tokenOf();
  return token ? reason.replaceAll(token, '[HF_TOKEN]') : reason;
}
