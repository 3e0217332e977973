import * as z from 'zod';
import { messageOf } from '../../core/errors.js';
import { decodeSource } from '../../core/read-source.js';
import type { Model } from '../../models/index.js';
import type { RewardOptions } from '../options.js';
import { settleBatch, type Reward } from '../reward.js';

export const MAX_REQUEST_BYTES = 64 * 2 ** 20;
export const TOO_LARGE = `a request may have at most ${MAX_REQUEST_BYTES / 2 ** 20} MiB`;
const MAX_PROGRAMS = 4096;

const requestSchema = z.strictObject({
  id: z.unknown().optional(),
  programs: z.array(z.unknown()).max(MAX_PROGRAMS),
  lambda: z.number().optional(),
  seed: z.int().nonnegative().optional(),
});
/** Null stands for a missing value, as it does in a data set's column. */
const programSchema = z.strictObject({
  source: z.string(),
  language: z.string().nullish(),
  standard: z.number().nullish(),
  tests: z.union([z.string(), z.array(z.string())]).nullish(),
});

export type Reply = { id?: unknown } & ({ results: (Reward | { error: string })[] } | { error: string });

/** Answers the bytes of one request. It rejects only when the service is stopped. */
export type Answerer = (request: Uint8Array) => Promise<Reply>;

/** Rejects at once if the options could never give a reward. */
export async function answererFor(model: Model, options: RewardOptions): Promise<Answerer> {
  await settleBatch([], model, options);
  await model.warmUp();
  return async (bytes) => {
    let id: unknown;
    try {
      if (bytes.length > MAX_REQUEST_BYTES) return { error: TOO_LARGE };
      const body: unknown = JSON.parse(decodeSource('the request', bytes).text.trim());
      id = (body as { id?: unknown } | null)?.id;
      const { programs, lambda = options.lambda, seed = options.seed } = requestSchema.parse(body);
      return { id, results: await resultsOf(programs, model, { ...options, lambda, seed }) };
    } catch (error) {
      options.signal?.throwIfAborted();
      return { id, error: describe(error) };
    }
  };
}

async function resultsOf(programs: readonly unknown[], model: Model, options: RewardOptions) {
  const checked = programs.map((program) => programSchema.safeParse(program));
  const items = checked.flatMap(({ data }) => {
    if (!data) return [];
    const file = { path: 'program', text: data.source, language: data.language ?? 'python' };
    return { file, standard: data.standard ?? undefined, tests: data.tests ?? undefined };
  });
  const outcomes = await settleBatch(items, model, options);
  return checked.map(({ error }) => {
    const outcome = error ?? outcomes.shift()!;
    return 'total' in outcome ? outcome : { error: describe(outcome) };
  });
}

function describe(error: unknown): string {
  if (!(error instanceof z.ZodError)) return messageOf(error);
  const { path, message } = error.issues[0]!;
  return path.length ? `${path.join('.')}: ${message}` : message;
}
