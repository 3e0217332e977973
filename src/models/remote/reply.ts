import type { ZodType } from 'zod';
import type { Discretion } from './discretion.js';

/** Unlike `parseJson`, this quotes the reply, and never a parser's excerpt, which could hold part of a key. */
export function parseReply<Reply>(text: string, schema: ZodType<Reply>, discretion: Discretion): Reply {
  let value: unknown;
  try {
    value = JSON.parse(text.trim());
  } catch {
    throw discretion.error(text.trim() ? 'its reply is not JSON' : 'its reply is empty', text);
  }
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  if (value instanceof Object && 'error' in value && value.error)
    throw discretion.error('it reported an error', JSON.stringify(value.error));
  const { path, message } = result.error.issues[0]!;
  throw discretion.error('malformed reply', `${path.join('.') || 'the whole'}: ${message}, in ${text}`);
}
