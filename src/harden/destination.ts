// Where a run writes: the new model's folder, and perhaps a file of examples. Nothing that was there is replaced.
import { writeFile as writeFileAtomic } from 'atomically';
import { existsSync } from 'node:fs';
import { appendFile, mkdir, readdir, stat, truncate } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { isDataSet } from '../audit/inputs/data-set.js';
import { InputError } from '../core/errors.js';
import { fileError } from '../core/read-source.js';
import { subTokens } from '../core/words.js';
import { requireUnoccupied } from '../training/unoccupied.js';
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
const DIGESTS: Partial<Record<string, string>> = { model: 'another model', data: 'other data' };

export class Destination {
  private identity: Checkpoint['identity'] = {};
  private exported = 0;

  private constructor(
    private readonly folder: string,
    private readonly examples?: string,
    private readonly saved?: Checkpoint,
  ) {}

  /** Writes nothing yet, so a run that is refused leaves nothing behind. `original` is the folder to keep out of. */
  static async inspect(folder: string, examples: string | undefined, original: string): Promise<Destination> {
    const inside = [folder, examples].find(
      (path) => path !== undefined && (resolve(path) + sep).startsWith(resolve(original) + sep),
    );
    if (inside !== undefined)
      throw new InputError(`${inside}: is in the original model's folder; choose another place`);
    if (examples !== undefined && !isDataSet(examples))
      throw new InputError(`${examples}: the name of a file of examples must end in .jsonl`);
    const saved = await readCheckpoint(folder);
    const files = !saved && existsSync(folder) ? await at(folder, readdir(folder)) : [];
    if (files.some((file) => file !== UNFINISHED_CHECKPOINT))
      throw new InputError(`${folder}: is not empty, and holds no run to resume; choose another folder`);
    if (examples !== undefined && !saved?.done && saved?.identity.examples !== resolve(examples))
      requireUnoccupied([examples]);
    // A run that never finished a round, perhaps for a wrong option, binds nobody to its options.
    return new Destination(folder, examples, saved?.done ? saved : undefined);
  }

  /** Claims the folder, or returns where the run in it stands. `settings` must be those that it began with. */
  async begin(settings: object, fresh: Position): Promise<Position> {
    const { folder, examples, saved } = this;
    this.identity = { ...settings, examples: examples && resolve(examples) };
    if (saved) requireSame(folder, saved.identity, this.identity);
    this.exported = saved?.exported ?? 0;
    await at(folder, mkdir(folder, { recursive: true }));
    // Until a first round is done the weights are the original's, which need no copy.
    if (!saved) await this.checkpoint({ ...fresh, state: new Map() });
    if (examples !== undefined) await at(examples, rewind(examples, this.exported));
    return saved ?? fresh;
  }

  async export(found: readonly Found[]): Promise<void> {
    if (this.examples === undefined) return;
    const text = found.map((example) => `${JSON.stringify(recordOf(example))}\n`).join('');
    await at(this.examples, appendFile(this.examples, text));
    this.exported += Buffer.byteLength(text);
  }

  checkpoint({ done, step, state }: Position): Promise<void> {
    const { folder, identity, exported } = this;
    return at(folder, writeCheckpoint(folder, { identity, exported, done, step, state }));
  }

  abandon(): Promise<void> {
    return removeCheckpoint(this.folder);
  }

  async finish(report: object): Promise<void> {
    await writeFileAtomic(join(this.folder, REPORT_FILE), `${JSON.stringify(report, null, 2)}\n`);
    await removeCheckpoint(this.folder);
  }
}

function requireSame(folder: string, was: Checkpoint['identity'], is: Checkpoint['identity']): void {
  const key = Object.keys({ ...was, ...is }).find(
    (key) => JSON.stringify(was[key]) !== JSON.stringify(is[key]),
  );
  if (key === undefined) return;
  const option = key === 'k' ? '-k' : `--${subTokens(key).join('-')}`;
  const setting =
    DIGESTS[key] ??
    ((was[key] ?? undefined) === undefined ? `no ${option}` : `${option} ${[was[key]].flat().join()}`);
  throw new InputError(
    `${folder}: its run began with ${setting}; repeat its command, or choose another folder`,
  );
}

/** Drops the examples of the rounds after the checkpoint, since those are made again. */
async function rewind(examples: string, length: number): Promise<void> {
  await mkdir(dirname(examples), { recursive: true });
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
