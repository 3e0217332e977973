import type { ZodType } from 'zod';
import { InputError, messageOf } from './errors.js';
import { readText } from './read-source.js';

export async function readJson<T>(path: string, schema: ZodType<T>): Promise<T> {
  return parseJson(path, await readText(path), schema);
}

/** `place` names the text in the message when it is not JSON, or not of the schema's shape. */
export function parseJson<T>(place: string, text: string, schema: ZodType<T>): T {
  let value: unknown;
  try {
    // Trimming also removes a byte order mark.
    value = JSON.parse(text.trim());
  } catch (error) {
    throw new InputError(`${place}: not valid JSON: ${messageOf(error).replace(/\s+/g, ' ')}`);
  }
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0]!;
  throw new InputError([place, path.join('.'), message].filter(Boolean).join(': '));
}
