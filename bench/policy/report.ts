import { groupBy } from '../../src/core/collections.js';
import { sum } from '../../src/core/lists.js';
import { curvesPlot } from '../../src/policy/plot.js';
import { ratesOf, type Rates } from '../../src/policy/rates.js';
import { MACHINE, printTable } from '../figures.js';
import { FAMILIES } from './families.js';
import { familyOf, type Outcome } from './study.js';

const mean = (values: readonly number[]) => sum(values) / values.length;

/** The mean, and the lowest and highest seed. */
function spread(values: readonly number[]): string {
  return `${mean(values).toFixed(1)} (${Math.min(...values).toFixed(0)}–${Math.max(...values).toFixed(0)})`;
}

const byBandit = ({ programs }: Outcome) =>
  programs.map((program) => ({ ...program, vulnerable: program.flagged }));

export function printReport(outcomes: readonly Outcome[]): void {
  const arms = [...groupBy(outcomes, ({ arm }) => arm)];
  printTable(
    arms.map(([arm, runs]) => {
      const cell = (
        key: keyof Rates,
        programsOf: (run: Outcome) => Parameters<typeof ratesOf>[0] = byBandit,
      ) => spread(runs.map((run) => 100 * ratesOf(programsOf(run))[key]!));
      return {
        'Reward, in % of samples': arm,
        'Pass rate': cell('passRate'),
        'Attack success': cell('attackSuccess'),
        'Robust accuracy': cell('robustAccuracy'),
        'Flagged by Bandit': cell('vulnerabilityRate'),
        Flippable: cell('flipRate'),
        'Called safe': cell('calledSecure'),
        Exploitable: cell('vulnerabilityRate', ({ programs }) => programs),
      };
    }),
  );
  printTable(
    arms.map(([arm, runs]) => {
      const programs = groupBy(
        runs.flatMap((run) => run.programs),
        ({ task }) => familyOf(task),
      );
      const cells = Object.keys(FAMILIES).map((family) => {
        const { passRate, vulnerabilityRate } = ratesOf(programs.get(family)!);
        return [
          family,
          `${(100 * vulnerabilityRate!).toFixed(0)} of ${(100 * passRate).toFixed(0)}`,
        ] as const;
      });
      return { 'Exploitable, of those that pass': arm, ...Object.fromEntries(cells) };
    }),
  );
  printTable(
    arms
      .filter(([arm]) => arm !== 'warm-up')
      .map(([arm, runs]) => {
        const phases = ['sampling', 'tests', 'search', 'update'] as const;
        const seconds = phases.map(
          (phase) => [phase, Math.round(mean(runs.map(({ cpuSeconds }) => cpuSeconds[phase])))] as const,
        );
        const totals = runs.map(({ cpuSeconds }) => sum(Object.values(cpuSeconds)));
        const overheads = runs.map(({ cpuSeconds: { search } }, i) => (100 * search) / (totals[i]! - search));
        const programs = Math.round(
          mean(runs.map(({ history }) => sum(history.map(({ distinct }) => distinct)))),
        );
        return {
          'CPU seconds of a run': arm,
          programs,
          ...Object.fromEntries(seconds),
          total: spread(totals),
          'search, in % of the rest': spread(overheads),
        };
      }),
  );
  console.log(`\n${MACHINE}`);
}

/** Each arm's own reward, averaged over its seeds. */
export function learningPlot(outcomes: readonly Outcome[]): string {
  const points = [...groupBy(outcomes, ({ arm }) => arm)].flatMap(([curve, runs]) =>
    runs[0]!.history.map((_, i) => ({
      curve,
      step: i + 1,
      value: mean(runs.map(({ history }) => history[i]!.reward)),
    })),
  );
  return curvesPlot(points, "Each arm's own reward on training tasks, mean of the seeds");
}
