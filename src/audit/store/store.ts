import { lstatSync, statSync } from 'node:fs';
import { appendFile, mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { z } from 'zod';
import { InputError } from '../../core/errors.js';
import { htmlReport } from '../report/html.js';
import { sarifLog } from '../report/sarif.js';
import { survey } from '../report/survey.js';
import { FORMAT_VERSION, type AuditResult } from '../result.js';
import type { AuditSummary } from '../summary.js';
import { Journal } from './journal.js';
import { differenceOf, FILES, readManifest, type Manifest } from './manifest.js';
import { resultsIn } from './stored-audit.js';

/** A killed run's lock goes stale in three seconds, and the next run waits a little longer than that. */
const LOCKING = { stale: 3000, update: 1000, retries: { retries: 25, factor: 1, minTimeout: 200 } };

/** The `--out` folder, which one run holds at a time. */
export class Store {
  private readonly results;
  /** Other work that a resumed run need not repeat, as pairs of a key and a value. */
  private readonly notes;
  private readonly recalled = new Map<string, unknown>();
  private manifest!: Manifest;
  private unlock?: () => Promise<void>;

  constructor(private readonly folder: string) {
    this.results = resultsIn(folder);
    this.notes = new Journal(join(folder, FILES.notes), z.tuple([z.string(), z.unknown()]));
  }

  async lock(): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    this.unlock = await lock(this.folder, {
      ...LOCKING,
      lockfilePath: join(this.folder, '.misnomer-lock'),
      onCompromised: () => (this.unlock = undefined),
    }).catch((error: unknown) => {
      const isHeld = (error as NodeJS.ErrnoException).code === 'ELOCKED';
      throw isHeld ? new InputError(`${this.folder}: another audit is writing to this folder`) : error;
    });
  }

  /** Starts an audit or resumes the folder's own, and yields the results that it already has. */
  async *begin(
    subject: Pick<Manifest, 'model' | 'options' | 'inputs'>,
    restart = false,
  ): AsyncGenerator<AuditResult> {
    this.manifest = { tool: 'misnomer', formatVersion: FORMAT_VERSION, ...subject };
    const stored = await this.ownManifest();
    const difference = stored && differenceOf(stored, this.manifest);
    // A run that failed before its first result has nothing to keep.
    if (difference && !restart && statSync(this.results.path, { throwIfNoEntry: false })?.size) {
      throw new InputError(
        `${this.folder}: holds a different audit (${difference}); choose another folder, or pass --restart to discard it`,
      );
    }
    const outdated = difference || restart ? [FILES.results, FILES.notes] : [];
    for (const name of [...outdated, FILES.report, FILES.sarif]) await rm(this.path(name), { force: true });
    await this.writeManifest();
    await appendFile(this.results.path, '');

    for await (const { entry } of this.notes.entries({ mend: true })) this.recalled.set(...entry);
    for await (const { entry } of this.results.entries({ mend: true })) yield entry;
  }

  add(result: AuditResult): void {
    this.requireLock();
    this.results.add(result);
  }

  note(key: string, value: unknown): void {
    this.requireLock();
    this.notes.add([key, value]);
  }

  /** What an earlier run last noted under a key. */
  recall(key: string): unknown {
    return this.recalled.get(key);
  }

  async writeReports(summary: AuditSummary): Promise<void> {
    this.requireLock();
    const surveyed = await survey(this.results);
    await this.replace(FILES.sarif, sarifLog(summary, surveyed));
    await this.replace(FILES.report, htmlReport(summary, this.manifest.options, surveyed));
    await this.writeManifest(summary);
  }

  async close(): Promise<void> {
    await this.unlock?.();
  }

  /** Names such as report.html are common, so they are ours only beside our manifest. */
  private async ownManifest(): Promise<Manifest | undefined> {
    const taken = Object.values(FILES).find((name) => lstatSync(this.path(name), { throwIfNoEntry: false }));
    if (taken === FILES.manifest) return readManifest(this.folder);
    if (!taken) return undefined;
    throw new InputError(
      `${this.path(taken)}: is not from an audit and would be lost; choose another folder`,
    );
  }

  private writeManifest(summary?: AuditSummary): Promise<void> {
    const { inputs, ...head } = this.manifest;
    return this.replace(FILES.manifest, `${JSON.stringify({ ...head, summary, inputs }, null, 2)}\n`);
  }

  private async replace(name: string, content: string | AsyncIterable<string>): Promise<void> {
    const partial = this.path('.misnomer-partial');
    await writeFile(partial, content);
    await rename(partial, this.path(name));
  }

  private requireLock(): void {
    if (!this.unlock) throw new InputError(`${this.folder}: was removed, or taken over by another audit`);
  }

  private path(name: string): string {
    return join(this.folder, name);
  }
}
