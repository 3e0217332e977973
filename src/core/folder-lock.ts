import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { InputError } from './errors.js';

export const LOCK_FILE = '.misnomer-lock';
/** A killed run's lock goes stale in three seconds, and the next run waits a little longer than that. */
const LOCKING = { stale: 3000, update: 1000, retries: { retries: 25, factor: 1, minTimeout: 200 } };

/** Lets one run at a time write to a folder. `job` names the kind of run in messages. */
export class FolderLock {
  private unlock?: () => Promise<void>;

  constructor(
    private readonly folder: string,
    private readonly job: string,
  ) {}

  async take(): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    this.unlock = await lock(this.folder, {
      ...LOCKING,
      lockfilePath: join(this.folder, LOCK_FILE),
      onCompromised: () => (this.unlock = undefined),
    }).catch((error: unknown) => {
      const isHeld = (error as NodeJS.ErrnoException).code === 'ELOCKED';
      throw isHeld ? new InputError(`${this.folder}: another ${this.job} is writing to this folder`) : error;
    });
  }

  require(): void {
    if (!this.unlock)
      throw new InputError(`${this.folder}: was removed, or taken over by another ${this.job}`);
  }

  async release(): Promise<void> {
    await this.unlock?.();
  }
}
