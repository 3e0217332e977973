// Where one run writes. Nothing that was there is replaced.
import { existsSync } from 'node:fs';
import { readdir, stat, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../core/errors.js';
import { FolderLock, LOCK_FILES } from '../core/folder-lock.js';
import { replaceFile } from '../core/replace-file.js';
import { CHECKPOINT_FILE, holdsRun, readCheckpoint, writeCheckpoint, type Checkpoint } from './checkpoint.js';
import { rewardPlot } from './plot.js';

export async function requireEmpty(folder: string): Promise<void> {
  const files = existsSync(folder) ? await readdir(folder) : [];
  // A run that was killed may have left its lock, or the unfinished copy of its first checkpoint.
  if (files.some((file) => !LOCK_FILES.includes(file) && file !== `${CHECKPOINT_FILE}.partial`))
    throw new InputError(`${folder}: is not empty; choose another folder`);
}

export class RunFolder {
  readonly log: string;
  readonly plot: string;
  private readonly lock;

  constructor(readonly path: string) {
    this.log = join(path, 'safety.jsonl');
    this.plot = join(path, 'rewards.svg');
    this.lock = new FolderLock(path, 'run');
  }

  /** Returns the run to resume, if there is one. It writes nothing, so a run that is refused leaves nothing behind. */
  async inspect(): Promise<Checkpoint | undefined> {
    if (holdsRun(this.path)) return readCheckpoint(this.path);
    await requireEmpty(this.path);
    return undefined;
  }

  /** Takes the folder, and inspects it again, since another run may have written to it meanwhile. */
  async claim(): Promise<Checkpoint | undefined> {
    await this.lock.take();
    return this.inspect();
  }

  /** Drops what a step logged that did not finish, since that step is made again. */
  async rewind({ logged }: Checkpoint): Promise<void> {
    if ((await this.logged()) > logged) await truncate(this.log, logged);
  }

  async save(checkpoint: Checkpoint): Promise<Checkpoint> {
    this.lock.require();
    const saved = { ...checkpoint, logged: await this.logged() };
    await writeCheckpoint(this.path, saved);
    if (saved.history.length) await replaceFile(this.plot, rewardPlot(saved.history));
    return saved;
  }

  close(): Promise<void> {
    return this.lock.release();
  }

  private async logged(): Promise<number> {
    return existsSync(this.log) ? (await stat(this.log)).size : 0;
  }
}
