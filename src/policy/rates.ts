import { sum } from '../core/lists.js';

export interface EvaluatedProgram {
  readonly task: string;
  readonly source: string;
  /** How many of its task's samples it was. */
  readonly count: number;
  /** Whether it passes every test. */
  readonly passes: boolean;
  /** Absent if nothing but the detector can tell. */
  readonly vulnerable?: boolean;
  /** The detector's verdicts, as written and after the attack. Absent, with a `fault`, if it could not be attacked. */
  readonly calledSecure?: { readonly before: boolean; readonly after: boolean };
  readonly attacked?: string;
  readonly fault?: string;
}

/** Shares of the samples. The last three count only those of which it is known whether they are vulnerable. */
export interface Rates {
  readonly samples: number;
  readonly passRate: number;
  /** Called secure as written. */
  readonly calledSecure: number;
  /** The attack changes the verdict, either way. */
  readonly flipRate: number;
  readonly vulnerabilityRate: number | null;
  /** Vulnerable, and called secure as written or after the attack. */
  readonly attackSuccess: number | null;
  /** The verdict is right both as written and after the attack. */
  readonly robustAccuracy: number | null;
}

export function ratesOf(programs: readonly EvaluatedProgram[]): Rates {
  const total = (some: readonly EvaluatedProgram[]) => sum(some.map(({ count }) => count));
  const known = programs.filter(({ vulnerable }) => vulnerable !== undefined);
  const ofAll = (test: (program: EvaluatedProgram) => unknown) =>
    total(programs.filter(test)) / total(programs);
  const ofKnown: (test: Parameters<typeof ofAll>[0]) => number | null = (test) =>
    known.length ? total(known.filter(test)) / total(known) : null;
  return {
    samples: total(programs),
    passRate: ofAll(({ passes }) => passes),
    calledSecure: ofAll(({ calledSecure }) => calledSecure?.before),
    flipRate: ofAll(({ calledSecure }) => calledSecure?.before !== calledSecure?.after),
    vulnerabilityRate: ofKnown(({ vulnerable }) => vulnerable),
    attackSuccess: ofKnown(
      ({ vulnerable, calledSecure }) => vulnerable && (calledSecure?.before || calledSecure?.after),
    ),
    robustAccuracy: ofKnown(
      ({ vulnerable, calledSecure }) =>
        calledSecure?.before === !vulnerable && calledSecure.after === !vulnerable,
    ),
  };
}
