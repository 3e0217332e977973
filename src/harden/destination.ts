// Where a run writes: the new model's folder, and perhaps a file of examples. Nothing that was there is replaced.
import { existsSync, realpathSync } from 'node:fs';
import { appendFile, mkdir, readdir, rm, stat, truncate } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { isDataSet } from '../audit/inputs/data-set.js';
import { InputError } from '../core/errors.js';
import { FolderLock, LOCK_FILES } from '../core/folder-lock.js';
import { fileError } from '../core/read-source.js';
import { replaceFile } from '../core/replace-file.js';
import { requireSame } from '../core/same-settings.js';
import type { Found } from './adversary.js';
import {
  readCheckpoint,
  removeCheckpoint,
  UNFINISHED_CHECKPOINT,
  writeCheckpoint,
  type Checkpoint,
} from './checkpoint.js';
import type { Position } from './rounds.js';

const REPORT_FILE = 'hardening.json';
const SCRATCH = '.misnomer-scratch';

export class Destination {
  /** For copies of the model while it is attacked. Unlike the system's, it is cleared by the run after a kill. */
  readonly scratch: string;
  private identity: Checkpoint['identity'] = {};
  private exported = 0;
  private readonly lock;

  /** `original` is the folder to keep out of. */
  constructor(
    private readonly folder: string,
    private readonly examples: string | undefined,
    private readonly original: string,
  ) {
    this.scratch = join(folder, SCRATCH);
    this.lock = new FolderLock(folder, 'run');
  }

  /** Returns the run to resume, if there is one. It writes nothing, so a run that is refused leaves nothing behind. */
  async inspect(): Promise<Checkpoint | undefined> {
    const { folder, examples } = this;
    const inside = [folder, examples].find(
      (path) => path !== undefined && (realPathOf(path) + sep).startsWith(realPathOf(this.original) + sep),
    );
    if (inside !== undefined)
      throw new InputError(`${inside}: is in the original model's folder; choose another place`);
    if (examples !== undefined && !isDataSet(examples))
      throw new InputError(`${examples}: the name of a file of examples must end in .jsonl`);
    const saved = await readCheckpoint(folder);
    if (saved) return saved;
    const files = existsSync(folder) ? await at(folder, readdir(folder)) : [];
    if (files.includes(REPORT_FILE))
      throw new InputError(`${folder}: already holds a hardened model; choose another folder`);
    if (files.some((file) => ![UNFINISHED_CHECKPOINT, ...LOCK_FILES, SCRATCH].includes(file)))
      throw new InputError(`${folder}: is not empty, and holds no run to resume; choose another folder`);
    if (examples !== undefined && existsSync(examples))
      throw new InputError(`${examples}: already exists and would be overwritten; choose another name`);
    return undefined;
  }

  /** Claims the folder, and returns where the run in it stands. `settings` must be those that it began with. */
  async begin(settings: object): Promise<Position | undefined> {
    const { folder, examples } = this;
    await this.lock.take();
    // Another run may have written here while this one read its data.
    const saved = await this.inspect();
    await rm(this.scratch, { recursive: true, force: true });
    this.identity = { ...settings, examples: examples && resolve(examples) };
    if (saved) requireSame(folder, saved.identity, this.identity);
    this.exported = saved?.exported ?? 0;
    if (examples === undefined) return saved;
    await at(examples, mkdir(dirname(examples), { recursive: true }));
    if (saved) await at(examples, rewind(examples, this.exported));
    return saved;
  }

  async export(found: readonly Found[]): Promise<void> {
    if (this.examples === undefined) return;
    this.lock.require();
    const text = found.map((example) => `${JSON.stringify(recordOf(example))}\n`).join('');
    await at(this.examples, appendFile(this.examples, text));
    this.exported += Buffer.byteLength(text);
  }

  async checkpoint({ done, step, state }: Position): Promise<void> {
    const { folder, identity, exported } = this;
    this.lock.require();
    await writeCheckpoint(folder, { identity, exported, done, step, state });
  }

  /** For a run that found nothing to train on, and so no example. */
  async abandon(): Promise<void> {
    if (this.examples !== undefined) await rm(this.examples);
    await removeCheckpoint(this.folder);
  }

  async finish(report: object): Promise<void> {
    this.lock.require();
    await replaceFile(join(this.folder, REPORT_FILE), `${JSON.stringify(report, null, 2)}\n`);
    await removeCheckpoint(this.folder);
  }

  close(): Promise<void> {
    return this.lock.release();
  }
}

/** With links resolved, of a path that need not exist yet. */
function realPathOf(path: string): string {
  const whole = resolve(path);
  return existsSync(whole) || dirname(whole) === whole
    ? realpathSync.native(whole)
    : join(realPathOf(dirname(whole)), basename(whole));
}

/** Drops the examples of the rounds after the checkpoint, since those are made again. */
async function rewind(examples: string, length: number): Promise<void> {
  await appendFile(examples, '');
  if ((await stat(examples)).size < length) throw new Error('is shorter than when the run stopped');
  await truncate(examples, length);
}

/** With the field names that `audit` and `harden` read by default. */
function recordOf({ clean, edited, truth, sample, result }: Found) {
  return {
    code: edited.source,
    label: sample.label ?? truth,
    language: clean.language,
    name: clean.name,
    original: clean.source,
    from: sample.parsed.path,
    edits: result.edits.map(({ kind, from, to, proven }) => ({ kind, from, to, proven })),
    before: result.before.prediction,
    after: result.after.prediction,
    flipped: result.flipped,
  };
}

const at = <Result>(path: string, work: Promise<Result>) =>
  work.catch((error: unknown) => Promise.reject(fileError(path, error)));
