import { Template } from '@huggingface/jinja';
import { runInNewContext } from 'node:vm';
import * as z from 'zod';
import { messageOf } from '../../../core/errors.js';

const MESSAGE = '<misnomer: the message>';
const PATIENCE_MS = 5000;
const SpecialToken = z.union([
  z.string(),
  z.object({ content: z.string() }).transform(({ content }) => content),
]);

/** What a chat template writes before and after one message from the user. */
export function chatAround(template: string, tokenizerConfig: Record<string, unknown>): [string, string] {
  const tokens = Object.entries(tokenizerConfig)
    .filter(([key]) => key.endsWith('_token'))
    .map(([key, value]) => [key, SpecialToken.safeParse(value).data ?? ''] as const);
  const render = () =>
    new Template(template).render({
      ...Object.fromEntries(tokens),
      messages: [{ role: 'user', content: MESSAGE }],
      add_generation_prompt: true,
      // Or the first token would open a chain of thought, and not the answer.
      enable_thinking: false,
    });
  try {
    // A template is interpreted, never run as code, but it can loop. Only `vm` can put a time limit on a call.
    const parts = (runInNewContext('render()', { render }, { timeout: PATIENCE_MS }) as string).split(
      MESSAGE,
    );
    if (parts.length !== 2) throw new Error('it does not write the message exactly once');
    return parts as [string, string];
  } catch (error) {
    throw new Error(`its chat template failed: ${messageOf(error)}`, { cause: error });
  }
}
