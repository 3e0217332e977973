import { unescape } from 'node:querystring';
import { InputError } from '../../core/errors.js';
import { publicName } from './names.js';
import type { RemoteOptions } from './options.js';

/** A model's URL, taken apart. */
export interface Address {
  /** Without its user, password and fragment. */
  readonly url: URL;
  /** From the fragment, which is never sent. */
  readonly settings: URLSearchParams;
  readonly authorization?: string;
  readonly secrets: readonly string[];
}

export function addressOf(name: string, options: RemoteOptions): Address {
  const refusal = (cause: string) => new InputError(`${publicName(name)}: ${cause}`);
  if (!URL.canParse(name)) throw refusal('not a valid URL');
  const url = new URL(name);
  const [user, password] = [unescape(url.username), unescape(url.password)];
  const settings = new URLSearchParams(url.hash.slice(1));
  url.username = url.password = url.hash = '';

  const { apiKey, apiKeyEnv } = options;
  // The variable is not named, in case the key itself was given in its place.
  if (!apiKey && apiKeyEnv !== undefined && !process.env[apiKeyEnv]?.trim())
    throw refusal('the environment variable that --api-key-env names is not set');
  const given = apiKey?.trim() || (apiKeyEnv && process.env[apiKeyEnv]?.trim());
  if (user || password) {
    if (given) throw refusal('give either a key, or a user and password in the URL');
    const basic = Buffer.from(`${user}:${password}`).toString('base64');
    return { url, settings, authorization: `Basic ${basic}`, secrets: [basic, password || user] };
  }
  const key = given || openAiKeyFor(url);
  if (!key) return { url, settings, secrets: [] };
  if (/[^ -~]/.test(key))
    throw refusal('the key holds a line break or another character that a header cannot');
  return { url, settings, authorization: `Bearer ${key}`, secrets: [key] };
}

/** OPENAI_API_KEY goes only where OpenAI's own clients would send it. */
function openAiKeyFor({ origin }: URL): string | undefined {
  const home = process.env.OPENAI_BASE_URL || 'https://api.openai.com';
  return URL.canParse(home) && new URL(home).origin === origin
    ? process.env.OPENAI_API_KEY?.trim()
    : undefined;
}
