// The jobs behind what the editor shows in the text itself: lenses, the heat map and code actions.
import type { AttackResult, Prediction } from '../core/results.js';
import type { Sensitivity } from '../core/sensitivity.js';
import type { FunctionSelector, SourceFile } from '../core/source.js';
import type { Span } from '../core/span.js';
import { type AttackParams, Job, type Subject } from './engine.js';

export interface OutlinedFunction {
  /** The same for functions of the same language and text. */
  digest: string;
  selector: FunctionSelector;
  span: Span;
  /** Of the name. Lines count from 1. */
  line: number;
  firstLine: number;
  lastLine: number;
  errorLine?: number;
}

/** A variable's function, or why it cannot be renamed. */
export type Variable = { name: string } & ({ selector: FunctionSelector } | { refusal: string });

export interface VariableParams {
  file: SourceFile;
  offset: number;
  allowUnproven: boolean;
}

/** Both ends are included. */
export type LineRange = Pick<OutlinedFunction, 'firstLine' | 'lastLine'>;

export const meets = (ranges: readonly LineRange[], { firstLine, lastLine }: LineRange) =>
  ranges.some((range) => firstLine <= range.lastLine && range.firstLine <= lastLine);

/** The functions that meet some lines. */
export const OUTLINE = new Job<{ file: SourceFile; ranges: LineRange[] }, never, OutlinedFunction[]>(
  'outline',
  'aside',
);

export const VARIABLE = new Job<VariableParams, never, Variable | null>('variable', 'aside');

/** For each function, a digest of the edits on offer, which the rest of the file can change. */
export const SITES = new Job<
  { file: SourceFile; selectors: FunctionSelector[]; allowUnproven: boolean },
  never,
  string[]
>('sites', 'aside');

export type Flip = Pick<AttackResult, 'flipped' | 'stopped' | 'after' | 'edits' | 'queries' | 'line'>;

/** A result holds the whole file, which a lens has no use for. */
export function flipOf({ flipped, stopped, after, edits, queries, line }: AttackResult): Flip {
  return { flipped, stopped, after, edits, queries, line };
}

export const FLIP = new Job<AttackParams, never, Flip>('flip', 'background');

export const PREDICT = new Job<Subject, never, Prediction>('predict');

export const HEAT = new Job<Subject & { allowUnproven: boolean }, never, Sensitivity[]>('heat', 'background');
