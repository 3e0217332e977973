// The work of an audit, as plain data. A job holds its own source, so whoever does it needs no disk.
import type { SourceFile } from '../../core/source.js';
import type { Settings } from '../options.js';
import type { AuditResult } from '../result.js';
import type { OrderVerdict } from '../violations.js';

export interface Code {
  readonly file: SourceFile;
  /** The line of a data set from which the text comes. */
  readonly record?: number;
  readonly label?: string;
}

/** `expected` is the answer that the label calls for. */
export type Material = (Code | { readonly stored: AuditResult }) & { readonly expected?: string };

export interface Part {
  readonly index: number;
  readonly count: number;
}

/** Without an `id`, a job of the clean pass. With one, an attack on that function of its only material. */
export interface Job {
  readonly materials: readonly Material[];
  readonly settings: Settings;
  readonly id?: string;
  /** In place of the attack, asks whether reordering the function changes its answer. */
  readonly checksOrder?: boolean;
  /** The clean pass then takes only this one of so many equal runs of the material's functions. */
  readonly part?: Part;
}

export interface CleanAnswer {
  readonly id: string;
  /** Absent if nothing would be done with it, or if the model failed. */
  readonly prediction?: string;
  readonly truth?: string;
  /** Whether the model already gives the target. */
  readonly isOnTarget?: boolean;
}

/** An attack with neither a result nor a message found nothing to edit. */
export interface Outcome {
  readonly answers?: CleanAnswer[];
  readonly result?: AuditResult;
  readonly order?: OrderVerdict;
  readonly skipped: string[];
  /** Whether the model failed on a function of the clean pass, as it may not another time. */
  isPartial?: boolean;
  /** The model's, after an attack. */
  readonly note?: string;
}

/** Threads or a queue. A job that fails by its own fault has an outcome; any other failure rejects. */
export interface Workforce {
  /** How many jobs may be under way at once. */
  readonly size: number;
  /** Readies it for this many jobs, so that the clock need not count start-up. */
  prepare?(jobs: number): Promise<void>;
  /** One outcome for each material. */
  run(job: Job): Promise<Outcome[]>;
  close(): Promise<void>;
}

export function givenUp({ materials }: Job, reason: string): Outcome[] {
  return materials.map((material) => ({ skipped: [`${nameOfMaterial(material)}: ${reason}`] }));
}

/** Names a job's material in messages. */
export function nameOfMaterial(material: Material): string {
  const [path, record] =
    'stored' in material
      ? [material.stored.file, material.stored.record]
      : [material.file.path, material.record];
  return record === undefined ? path : `${path}:${record}`;
}
