import { randomInt } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Interpreter } from './interpreter.js';

export const SCRATCH_BYTES = 64 * 2 ** 20;

const SYSTEM = ['/', '/usr', '/usr/local'];
/** A prefix is never shown whole: it may be the home folder, or hold the project as `/usr/src/app` does. */
const PARTS_OF_A_PREFIX = ['bin', 'lib', 'lib64', 'libexec', 'pyvenv.cfg', 'share/zoneinfo'];
const SYSTEM_FILES = ['/etc/ld.so.cache', '/etc/alternatives'];
/** Neither distributions nor systemd hand these out. */
const UNUSED_USERS = [60578, 61184] as const;

const isRoot = () => process.getuid?.() === 0;

/** The kernel does not count root's processes, even in a user namespace, so root's code runs as someone else. */
export function userToBecome(): number | undefined {
  return isRoot() ? randomInt(...UNUSED_USERS) : undefined;
}

/** Bubblewrap's options. What they do not name does not exist inside: there is no home, `/proc` or network. */
export function wallsAround({ executable, prefixes }: Interpreter): string[] {
  const parts = [...new Set([...SYSTEM, ...prefixes])].flatMap((prefix) =>
    PARTS_OF_A_PREFIX.map((part) => join(prefix, part)),
  );
  const shown = [...parts, ...SYSTEM_FILES].filter(existsSync);
  const environment = {
    PATH: `${dirname(executable)}:/usr/local/bin:/usr/bin:/bin`,
    LANG: 'C.UTF-8',
    PYTHONHASHSEED: '0',
    // Threads count as processes, and their arenas as memory.
    OMP_NUM_THREADS: '1',
    MALLOC_ARENA_MAX: '1',
  };
  return [
    ['--unshare-net', '--unshare-pid', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'],
    ['--hostname', 'sandbox', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
    isRoot()
      ? ['--cap-add', 'CAP_SETUID', '--cap-add', 'CAP_SETGID']
      : ['--unshare-user', '--disable-userns'],
    ['--perms', '1777', '--size', String(SCRATCH_BYTES), '--tmpfs', '/tmp', '--chdir', '/tmp'],
    // The folders that bubblewrap makes by itself are closed to any other user.
    [...new Set(shown.flatMap((path) => foldersAbove(path)))].flatMap((folder) => ['--dir', folder]),
    shown.flatMap((path) => ['--ro-bind', path, path]),
    ['--dev', '/dev', '--remount-ro', '/dev', '--remount-ro', '/', '--clearenv'],
    Object.entries(environment).flatMap((entry) => ['--setenv', ...entry]),
  ].flat();
}

function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === '/' ? [] : [...foldersAbove(parent), parent];
}
