import { execa } from 'execa';
import { once } from 'node:events';
import { mkdir, readdir, utimes, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { FolderLock } from '../../src/core/folder-lock.js';
import { scratchFolder } from '../support/scratch-folder.js';

const ownerFile = (differences: object) =>
  JSON.stringify({ id: 'other', host: hostname(), pid: process.ppid, since: Date.now(), ...differences });

it.each([
  ['has left no name', ''],
  ['is on another machine', ownerFile({ host: 'elsewhere' })],
  ['ran before a reboot', ownerFile({ since: 0 })],
  ['had our own process id', ownerFile({ pid: process.pid })],
])('takes an old lock whose owner %s, and leaves nothing behind', (_, owner) => takeFrom(owner));

it.runIf(process.platform === 'linux')('takes the lock of a dead run that nobody has reaped', async () => {
  const parent = execa('sh', ['-c', 'sleep 0.3 & echo $!; exec sleep 60'], { reject: false });
  onTestFinished(() => void parent.kill());
  await takeFrom(ownerFile({ pid: Number(String(await once(parent.stdout, 'data'))) }));
});

async function takeFrom(owner: string): Promise<void> {
  const cwd = await scratchFolder({ '.misnomer-owner': owner });
  await mkdir(join(cwd, '.misnomer-lock'));
  await utimes(join(cwd, '.misnomer-lock'), 0, 0);
  const lock = new FolderLock(cwd, 'run');
  await lock.take();
  lock.require();
  await lock.release();
  expect(await readdir(cwd)).toEqual([]);
}

it("a run whose folder was taken writes no more, and leaves the other's lock alone", async () => {
  const cwd = await scratchFolder({});
  const lock = new FolderLock(cwd, 'run');
  await lock.take();
  await writeFile(join(cwd, '.misnomer-owner'), ownerFile({ host: 'elsewhere' }));
  expect(() => lock.require()).toThrow('taken over by another run');
  await lock.release();
  expect(await readdir(cwd)).toEqual(['.misnomer-lock', '.misnomer-owner']);
});
