// The jobs that make many attacks: on many functions, or on many models.
import type { AttackResult } from '../core/results.js';
import { type AttackParams, type AttackReply, type AttackSettings, Job, type ModelChoice } from './engine.js';

export interface AuditParams extends AttackSettings {
  paths: string[];
  model: ModelChoice;
  limit: number;
}

export interface AuditedFunction extends Omit<AttackResult, 'source' | 'model' | 'method'> {
  id: string;
  file: string;
  /** Of the whole file's text. */
  digest?: string;
  /** The function's text, before and after the edits. */
  original: string;
  edited: string;
  seed?: number;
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

/** An audit's result as a finding, with no query. Null if that cannot be had without attacking again. */
export const RECALL = new Job<AttackParams & { audited: AuditedFunction }, never, AttackReply | null>(
  'recall',
  'aside',
);

/** `model` is the one in force, which stays open. */
export type CompareParams = AttackParams & { models: ModelChoice[] };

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
