// What a corpus's files hold.
import { existsSync } from 'node:fs';
import * as z from 'zod';
import { splitPath, SPLITS, summaryPath, type Split } from '../../audit/inputs/corpus.js';
import { InputError } from '../../core/errors.js';
import { parseJson, readJson } from '../../core/read-json.js';
import { filledLines } from '../filled-lines.js';

const CorpusFunction = z.object({
  project: z.string(),
  path: z.string(),
  line: z.number(),
  language: z.string(),
  name: z.string(),
  isConstructor: z.boolean(),
  /** As written. The tokenizer hides the name and drops the prose, here as in an attack. */
  source: z.string(),
});
export type CorpusFunction = z.infer<typeof CorpusFunction>;

// Written out, since the library's types may not name zod.
export interface CorpusSummary {
  formatVersion: 1;
  /** Changes whenever the functions do. */
  digest: string;
  projects: { name: string; split: Split; licence?: string | undefined; functions: number }[];
  duplicates: number;
  /** One message for each file that could not be read. */
  skipped: string[];
}

const SummaryFile: z.ZodType<CorpusSummary> = z.object({
  formatVersion: z.literal(1),
  digest: z.string(),
  projects: z.array(
    z.object({
      name: z.string(),
      split: z.enum(SPLITS),
      licence: z.string().optional(),
      functions: z.number(),
    }),
  ),
  duplicates: z.number(),
  skipped: z.array(z.string()),
});

export async function readSummary(corpus: string): Promise<CorpusSummary> {
  if (!existsSync(summaryPath(corpus)))
    throw new InputError(
      `${corpus}: not a corpus; \`misnomer corpus\` makes one, and labelled functions go in a .jsonl file`,
    );
  return readJson(summaryPath(corpus), SummaryFile);
}

export async function loadSplit(corpus: string, split: Split): Promise<CorpusFunction[]> {
  const functions: CorpusFunction[] = [];
  for await (const { path, text } of filledLines(splitPath(corpus, split)))
    functions.push(parseJson(path, text, CorpusFunction));
  return functions;
}
