// One line of results.jsonl. docs/formats.md describes the fields.
import * as z from 'zod';
import { KINDS } from '../core/kinds.js';
import type { AttackResult } from '../core/results.js';

export const FORMAT_VERSION = 1;
export const FormatVersion = z.literal(
  FORMAT_VERSION,
  `this release of Misnomer reads version ${FORMAT_VERSION}`,
);

/** One attacked function. In a data set, lines count from the start of the record's code. */
export interface AuditResult extends Omit<AttackResult, 'source' | 'note' | 'model' | 'method'> {
  formatVersion: 1;
  /** Unique within an audit, and the same in every run of it. */
  id: string;
  file: string;
  /** The line of a data set that holds the function. */
  record?: number;
  language: string;
  /** As the data set has it. */
  label?: string;
  /** The right answer, where one is known. */
  truth?: string;
  /** The function's text as the model received it, before and after the edits. */
  original: string;
  edited: string;
  /** The line on which that text starts, and that line's indentation. */
  firstLine: number;
  indent: string;
  /** The function's own seed, with which `attack` repeats the result. */
  seed?: number;
}

/** JSON writes a number that is not finite as null. */
const Verdict = z.object({
  prediction: z.string(),
  confidence: z.number().catch(NaN),
  loss: z.number().catch(Infinity),
});

export const StoredResult: z.ZodType<AuditResult> = z.object({
  formatVersion: FormatVersion,
  id: z.string(),
  file: z.string(),
  record: z.number().optional(),
  function: z.string(),
  line: z.number(),
  language: z.string(),
  label: z.string().optional(),
  truth: z.string().optional(),
  before: Verdict,
  after: Verdict,
  flipped: z.boolean(),
  stopped: z.enum(['flipped', 'finished', 'unnoticed', 'budget', 'timeout']),
  edits: z.array(
    z.object({
      kind: z.enum(KINDS),
      line: z.number(),
      from: z.string().optional(),
      to: z.string().optional(),
      proven: z.boolean(),
    }),
  ),
  original: z.string(),
  edited: z.string(),
  firstLine: z.number(),
  indent: z.string(),
  unseen: z.object({ fromLine: z.number(), tokens: z.number() }).optional(),
  seed: z.number().optional(),
  queries: z.number(),
  seconds: z.number(),
  device: z.string(),
});

/** The line of `file` at which a reader finds the function. */
export const lineInFile = ({ record, line }: Pick<AuditResult, 'record' | 'line'>) => record ?? line;
