import { join } from 'node:path';
import { StoredResult, type AuditResult } from '../result.js';
import type { AuditSummary } from '../summary.js';
import { Journal } from './journal.js';
import { FILES, readManifest } from './manifest.js';

export interface StoredAudit {
  model: string;
  options: Record<string, unknown>;
  /** Absent while the audit runs, and after it was killed. */
  summary?: AuditSummary;
  /** In the order in which they finished, one at a time from the disk. */
  results(): AsyncGenerator<AuditResult>;
}

export const resultsIn = (folder: string) => new Journal(join(folder, FILES.results), StoredResult);

/** Opens the folder that an audit wrote, or is still writing. */
export async function readAudit(folder: string): Promise<StoredAudit> {
  const { model, options, summary } = await readManifest(folder);
  return {
    model: model.name,
    options,
    summary,
    async *results() {
      for await (const { entry } of resultsIn(folder).entries()) yield entry;
    },
  };
}
