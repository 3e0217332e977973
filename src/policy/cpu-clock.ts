import type { CpuSeconds } from './checkpoint.js';
import type { Tester } from './tester.js';

/** Adds up CPU time by phase, which other work on the machine changes far less than it does the time of day. */
export class CpuClock {
  readonly seconds: CpuSeconds;

  constructor(
    before: CpuSeconds,
    private readonly tester: Tester,
  ) {
    this.seconds = { ...before };
  }

  async time<Result>(phase: keyof CpuSeconds, work: () => Promise<Result>): Promise<Result> {
    const start = this.used();
    const result = await work();
    this.seconds[phase] += this.used() - start;
    return result;
  }

  /** By every thread of this process, and by the sandbox. */
  private used(): number {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6 + this.tester.cpuSeconds;
  }
}
