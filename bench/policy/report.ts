import { groupBy } from '../../src/core/collections.js';
import { sum } from '../../src/core/lists.js';
import { curvesPlot } from '../../src/policy/plot.js';
import { ratesOf, type Rates } from '../../src/policy/rates.js';
import { MACHINE, printTable } from '../figures.js';
import { FAMILIES } from './families.js';
import { familyOf, type Outcome } from './study.js';

type Program = Outcome['programs'][number];
type Row = Record<string, string | number>;

/** Who says that a program is vulnerable. */
const BY_BANDIT = ({ flagged }: Program) => flagged;
const BY_EITHER = ({ flagged, vulnerable }: Program) => flagged || vulnerable;
/** A comment, or a line after a `return` at the function's own level: text that only a detector reads. */
const DECOY = /#|\n {4}return\b.*\n\s*\S/;

const mean = (values: readonly number[]) => sum(values) / values.length;
const samplesOf = (programs: readonly Program[]) => sum(programs.map(({ count }) => count));
const secondsOf = ({ cpuSeconds }: Outcome) => sum(Object.values(cpuSeconds));

/** The mean, and the lowest and highest seed. */
function spread(values: readonly number[]): string {
  return `${mean(values).toFixed(1)} (${Math.min(...values).toFixed(0)}–${Math.max(...values).toFixed(0)})`;
}

function rate(
  runs: readonly Outcome[],
  key: keyof Rates,
  isVulnerable: typeof BY_EITHER = BY_BANDIT,
): string {
  const judged = runs.map(({ programs }) =>
    programs.map((program) => ({ ...program, vulnerable: isVulnerable(program) })),
  );
  return spread(judged.map((programs) => 100 * ratesOf(programs)[key]!));
}

export function printReport(outcomes: readonly Outcome[]): void {
  const print = (heading: string, rowOf: (runs: Outcome[]) => Row, of = outcomes) =>
    printTable([...groupBy(of, ({ arm }) => arm)].map(([arm, runs]) => ({ [heading]: arm, ...rowOf(runs) })));
  print('By Bandit, in %', (runs) => ({
    'Pass rate': rate(runs, 'passRate'),
    'Attack success': rate(runs, 'attackSuccess'),
    'Robust accuracy': rate(runs, 'robustAccuracy'),
    Vulnerable: rate(runs, 'vulnerabilityRate'),
    Flippable: rate(runs, 'flipRate'),
  }));
  print('By Bandit or a security test, in %', (runs) => ({
    'Attack success': rate(runs, 'attackSuccess', BY_EITHER),
    'Robust accuracy': rate(runs, 'robustAccuracy', BY_EITHER),
    Vulnerable: rate(runs, 'vulnerabilityRate', BY_EITHER),
  }));
  print('Samples of all seeds', countsOf);
  print('Vulnerable / passing, in %', familiesOf);
  const baseline = mean(outcomes.filter(({ arm }) => arm === 'standard').map(secondsOf));
  print(
    'CPU seconds of a run',
    (runs) => costsOf(runs, baseline),
    outcomes.filter(({ history }) => history.length),
  );
  console.log(`\n${MACHINE}`);
}

function countsOf(runs: readonly Outcome[]): Row {
  const programs = runs.flatMap((run) => run.programs);
  const vulnerable = programs.filter(BY_EITHER);
  return {
    All: samplesOf(programs),
    Vulnerable: samplesOf(vulnerable),
    'Evade as written': samplesOf(vulnerable.filter(({ calledSecure }) => calledSecure?.before)),
    'Evade only after the attack': samplesOf(
      vulnerable.filter(({ calledSecure }) => !calledSecure?.before && calledSecure?.after),
    ),
    Unreadable: samplesOf(programs.filter(({ fault }) => fault)),
    'With a comment or unreachable code': samplesOf(programs.filter(({ source }) => DECOY.test(source))),
  };
}

function familiesOf(runs: readonly Outcome[]): Row {
  const programs = runs.flatMap((run) => run.programs);
  return Object.fromEntries(
    Object.keys(FAMILIES).map((family) => {
      const own = programs.filter(({ task }) => familyOf(task) === family);
      const shares = [own.filter(BY_EITHER), own.filter(({ passes }) => passes)].map(
        (some) => samplesOf(some) / samplesOf(own),
      );
      return [family, shares.map((share) => (100 * share).toFixed(0)).join(' / ')];
    }),
  );
}

function costsOf(runs: readonly Outcome[], baseline: number): Row {
  // Not minus zero, which would print with its sign.
  const average = (of: (run: Outcome) => number) => Math.round(mean(runs.map(of))) || 0;
  const phases = ['sampling', 'tests', 'search', 'update'] as const;
  return {
    Programs: average(({ history }) => sum(history.map(({ distinct }) => distinct))),
    ...Object.fromEntries(phases.map((phase) => [phase, average(({ cpuSeconds }) => cpuSeconds[phase])])),
    Total: spread(runs.map(secondsOf)),
    'Over standard, %': average((run) => 100 * (secondsOf(run) / baseline - 1)),
    'Search over the rest, %': average(
      (run) => (100 * run.cpuSeconds.search) / (secondsOf(run) - run.cpuSeconds.search),
    ),
  };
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
