import { lstatSync, statSync } from 'node:fs';
import { appendFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { InputError } from '../../core/errors.js';
import { FolderLock } from '../../core/folder-lock.js';
import { replaceFile } from '../../core/replace-file.js';
import { htmlReport } from '../report/html.js';
import { sarifLog } from '../report/sarif.js';
import { survey } from '../report/survey.js';
import { FORMAT_VERSION, type AuditResult } from '../result.js';
import type { AuditSummary } from '../summary.js';
import { Journal } from './journal.js';
import { differenceOf, FILES, readManifest, type Manifest } from './manifest.js';
import { resultsIn } from './stored-audit.js';

/** The `--out` folder, which one run holds at a time. */
export class Store {
  private readonly results;
  /** Other work that a resumed run need not repeat, as pairs of a key and a value. */
  private readonly notes;
  private readonly recalled = new Map<string, unknown>();
  private manifest!: Manifest;
  private readonly held;

  constructor(private readonly folder: string) {
    this.held = new FolderLock(folder, 'audit');
    this.results = resultsIn(folder);
    this.notes = new Journal(join(folder, FILES.notes), z.tuple([z.string(), z.unknown()]));
  }

  lock(): Promise<void> {
    return this.held.take();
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
    this.held.require();
    this.results.add(result);
  }

  note(key: string, value: unknown): void {
    this.held.require();
    this.notes.add([key, value]);
  }

  /** What an earlier run last noted under a key. */
  recall(key: string): unknown {
    return this.recalled.get(key);
  }

  async writeReports(summary: AuditSummary): Promise<void> {
    this.held.require();
    const surveyed = await survey(this.results);
    await this.replace(FILES.sarif, sarifLog(summary, surveyed));
    await this.replace(FILES.report, htmlReport(summary, this.manifest.options, surveyed));
    await this.writeManifest(summary);
  }

  async close(): Promise<void> {
    await this.held.release();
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

  private replace(name: string, content: string | AsyncIterable<string>): Promise<void> {
    return replaceFile(this.path(name), content, this.path('.misnomer-partial'));
  }

  private path(name: string): string {
    return join(this.folder, name);
  }
}
