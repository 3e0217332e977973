// The jobs that make many attacks: on many functions, or on many models.
import type { Edit, Prediction } from '../core/results.js';
import { type AttackParams, type AttackReply, type AttackSettings, Job, type ModelChoice } from './engine.js';

export interface AuditParams extends AttackSettings {
  paths: string[];
  model: ModelChoice;
  limit: number;
}

export interface AuditedFunction {
  id: string;
  file: string;
  function: string;
  line: number;
  /** The function's text. With `seed`, an attack on it repeats the result. */
  original: string;
  seed?: number;
  before: Prediction;
  after: Prediction;
  flipped: boolean;
  edits: Edit[];
}

export type AuditNews =
  | { stage: 'reading' | 'attacking' | 'control' | 'reordering'; done: number; total: number }
  | { result: AuditedFunction };

export interface AuditReply {
  /** Pairs of a heading and a sentence, as the command line prints them. */
  facts: [string, string][];
  warnings: string[];
  skipped: string[];
  /** How many functions the limit left out. */
  unattacked: number;
}

export const AUDIT = new Job<AuditParams, AuditNews, AuditReply>('audit');

export type CompareParams = Omit<AttackParams, 'model'> & { models: ModelChoice[] };

/** What another model says of one model's flip. */
export interface Transfer {
  model: string;
  before: string;
  after: string;
}

export type Comparison = { model: ModelChoice } & (
  { failure: string } | { reply: AttackReply; transfers: Transfer[] }
);

/** Reports how many models are done. */
export const COMPARE = new Job<CompareParams, { done: number }, Comparison[]>('compare');
