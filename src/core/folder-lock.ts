import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { hostname, uptime } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import * as z from 'zod';
import { InputError } from './errors.js';
import { fileError } from './read-source.js';

const [LOCK, OWNER] = ['.misnomer-lock', '.misnomer-owner'];
export const LOCK_FILES = [LOCK, OWNER];
/** In milliseconds. A killed run's lock goes stale, and the next run waits a little longer than that. */
const TIMING = { update: 1000, stale: 3000, patience: 5000, retry: 200 };

const Owner = z.object({ id: z.string(), host: z.string(), pid: z.int().positive(), since: z.number() });
type Owner = z.infer<typeof Owner>;

/** Lets one run at a time write to a folder. `job` names the kind of run in messages. */
export class FolderLock {
  private readonly id = randomUUID();
  private readonly ownerPath: string;
  private unlock?: () => Promise<void>;

  constructor(
    private readonly folder: string,
    private readonly job: string,
  ) {
    this.ownerPath = join(folder, OWNER);
  }

  async take(): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    const deadline = performance.now() + TIMING.patience;
    while (!(this.unlock = await this.attempt())) {
      if (performance.now() > deadline) throw this.refusal();
      await setTimeout(TIMING.retry);
    }
    const owner: Owner = { id: this.id, host: hostname(), pid: process.pid, since: Date.now() };
    await writeFile(this.ownerPath, JSON.stringify(owner)).catch(async (error: unknown) => {
      await this.release();
      throw fileError(this.folder, error);
    });
  }

  /** Reads the disk, since a run that has just woken may not yet have heard that its lock is lost. */
  require(): void {
    if (!this.unlock || this.owner()?.id !== this.id)
      throw new InputError(`${this.folder}: was removed, or taken over by another ${this.job}`);
  }

  async release(): Promise<void> {
    if (!this.unlock || (this.owner()?.id ?? this.id) !== this.id) return;
    rmSync(this.ownerPath, { force: true });
    await this.unlock();
    this.unlock = undefined;
  }

  /** A suspended or busy run does not renew its lock, so the lock's age counts only if its owner is not seen to live. */
  private attempt() {
    return lock(this.folder, {
      lockfilePath: join(this.folder, LOCK),
      update: TIMING.update,
      stale: this.livingOwner() ? Infinity : TIMING.stale,
      onCompromised: () => (this.unlock = undefined),
    }).catch((error: unknown) => {
      if ((error as NodeJS.ErrnoException).code === 'ELOCKED') return undefined;
      throw error;
    });
  }

  private refusal(): InputError {
    const pid = this.livingOwner()?.pid;
    const advice = pid ? `; end process ${pid}, or if that is no ${this.job}, delete ${this.ownerPath}` : '';
    return new InputError(`${this.folder}: another ${this.job} is writing to this folder${advice}`);
  }

  /** Process ids repeat after a reboot, and a restarted container's run has the id of the one before it. */
  private livingOwner(): Owner | undefined {
    const owner = this.owner();
    const isHere = owner?.host === hostname() && owner.since > Date.now() - 1000 * uptime();
    return isHere && owner.pid !== process.pid && isRunning(owner.pid) ? owner : undefined;
  }

  /** A kill may have left the file unwritten, or half written. */
  private owner(): Owner | undefined {
    try {
      return Owner.parse(JSON.parse(readFileSync(this.ownerPath, 'utf8')));
    } catch {
      return undefined;
    }
  }
}

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container without an init, nobody reaps a killed orphan.
    return process.platform !== 'linux' || !/^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
