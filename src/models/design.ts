// What a model in Misnomer's own format says of itself, in its manifest and in its checkpoint.
import * as z from 'zod';
import { READING_NAMES } from './summarizer/readings.js';

const count = z.number().int().positive();

const Summarizing = z.object({
  task: z.literal('summarize'),
  reading: z.enum(READING_NAMES).default('sequence'),
  limits: z.object({ maxTokens: count, maxNameWords: count }),
});

const Classifying = z.object({
  task: z.literal('classify'),
  limits: z.object({ maxTokens: count }),
  /** In the order of the graph's output. */
  labels: z.array(z.string()).min(2),
  /** Those that it was trained on. It refuses any other. */
  languages: z.array(z.string()).min(1),
});

const Proposing = z.object({
  task: z.literal('propose'),
  limits: z.object({ maxTokens: count }),
  /** The kinds of edit, and the attacked model's answers, that it can tell apart. */
  kinds: z.array(z.string()),
  answers: z.array(z.string()),
  /** What it can put at a site: words, and the numbers of fixed choices. */
  choices: z.array(z.string()),
});

export const Design = z.discriminatedUnion('task', [Summarizing, Classifying, Proposing]);
export type Design = z.infer<typeof Design>;
