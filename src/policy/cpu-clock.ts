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

  /** The time of this process's threads goes to `phase`. The tests have a process of their own, and may run meanwhile. */
  async time<Result>(phase: keyof CpuSeconds, work: () => Promise<Result>): Promise<Result> {
    const [start, testedBefore] = [process.cpuUsage(), this.tester.cpuSeconds];
    const result = await work();
    const { user, system } = process.cpuUsage(start);
    this.seconds[phase] += (user + system) / 1e6;
    this.seconds.tests += this.tester.cpuSeconds - testedBefore;
    return result;
  }
}
