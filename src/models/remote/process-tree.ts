import { spawn, spawnSync, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { join } from 'node:path';

/**
 * Runs "$1" beside a watchdog, which kills the whole process group once its pipe from Misnomer closes. That
 * happens however Misnomer ends, even by SIGKILL.
 */
const GUARDED = '{ read -r _ <&3; kill -KILL 0; } >/dev/null 2>&1 & exec /bin/sh -c "$1" 3<&-';

/** A shell command, with a way to end every process that it started. */
export interface ProcessTree {
  readonly child: ChildProcessWithoutNullStreams;
  kill(): void;
}

export function spawnTree(command: string, cwd?: string): ProcessTree {
  // Python would hold its replies back until a buffer fills.
  const options = { cwd, env: { PYTHONUNBUFFERED: '1', ...process.env } };
  if (process.platform === 'win32') {
    const child = spawn(command, { ...options, shell: true, windowsHide: true });
    const kill = () => {
      // A bare name would be looked for in the current folder first, which may hold the code under attack.
      const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
      if (child.exitCode === null)
        spawnSync(taskkill, ['/pid', String(child.pid), '/t', '/f'], { windowsHide: true });
    };
    return { child, kill };
  }
  // In a group of its own, the command does not hear the Ctrl+C after which an attack still keeps its best result.
  const child = spawn('/bin/sh', ['-c', GUARDED, 'sh', command], {
    ...options,
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  return { child, kill: () => void child.stdio[3]?.destroy() };
}
