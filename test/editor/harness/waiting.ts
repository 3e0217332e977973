import { setTimeout as sleep } from 'node:timers/promises';

/** Polls for something that the editor does in its own time. The limit only turns a hang into a message. */
export async function until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
  const limit = Date.now() + 60_000;
  while (!(await holds())) {
    if (Date.now() > limit) throw new Error(`Gave up waiting until ${what}`);
    await sleep(25);
  }
}

export function untilProcessEnds(pid: number): Promise<void> {
  return until(`process ${pid} ends`, () => {
    try {
      return !process.kill(pid, 0);
    } catch {
      return true;
    }
  });
}
