// The first pass: finds the functions, and asks the model about them as they are.
import { InputError } from '../core/errors.js';
import { range, sum } from '../core/lists.js';
import { Random } from '../core/random.js';
import type { Foreman } from './foreman.js';
import { nameOf, type Unit } from './inputs/inputs.js';
import type { Ledger } from './ledger.js';
import { isRight } from './truth.js';
import type { Outcome, Part } from './work/jobs.js';

/** A job takes several files or records, so that the model can batch functions of like length. Paid answers are stored sooner. */
const MOST_IN_A_JOB = { units: 128, externalUnits: 8, bytes: 250_000 };
/** Of all the jobs under way, so that a slow link to Redis does not time out. */
const MOST_BYTES_OUT = 8e6;
/** With more files or records than this for each attack, the clean pass is most of the audit. */
const MANY = { inAll: 500, forEachAttack: 5 };

/** A function that may be attacked. `order` is its place among all that were read. */
export interface Target {
  readonly id: string;
  readonly unit: Unit;
  readonly order: number;
}

/** Functions come in the inputs' order. */
export async function cleanPass(foreman: Foreman, ledger: Ledger): Promise<Target[]> {
  const { onlyCorrect, labelField } = foreman.options;
  const units = unitsToRead(foreman);
  const outcomes = await read(units, foreman, ledger);
  const targets: Target[] = [];
  for (const unit of units) {
    const { answers = [], skipped } = outcomes.get(unit)!;
    for (const message of skipped) ledger.unread.push(message);
    for (const { id, truth, prediction, isOnTarget } of answers) {
      // A function on which the model failed is drawn like any other, and its attack then counts as failed.
      const isCorrect =
        truth !== undefined && isRight(ledger.profile.identity.task, truth, prediction ?? truth);
      if (!isOnTarget && (isCorrect || !onlyCorrect)) targets.push({ id, unit, order: targets.length });
    }
  }
  if (labelField !== undefined && ledger.functions && !ledger.clean.scored)
    throw new InputError(`--label-field: no record has a field "${labelField}"`);
  if (onlyCorrect && ledger.functions && !ledger.clean.scored)
    throw new InputError('--only-correct needs the right answers: give a data set, and its --label-field');
  return targets;
}

function unitsToRead({ inputs: { units }, options, settings }: Foreman): readonly Unit[] {
  if (options.sample === undefined) return units;
  const drawn = new Random(settings.seed!).shuffled(range(units.length)).slice(0, options.sample);
  return drawn.sort((a, b) => a - b).map((place) => units[place]!);
}

async function read(units: readonly Unit[], foreman: Foreman, ledger: Ledger): Promise<Map<Unit, Outcome>> {
  const { store, options } = foreman;
  const keyOf = (unit: Unit) => `read ${nameOf(unit)}`;
  const outcomes = new Map<Unit, Outcome>();
  const enter = (unit: Unit, outcome: Outcome) => {
    outcomes.set(unit, outcome);
    for (const answer of outcome.answers ?? []) ledger.addClean(answer);
  };
  for (const unit of units) {
    const recalled = store?.recall(keyOf(unit)) as Outcome | undefined;
    if (recalled) enter(unit, recalled);
    else if (unit.passedOver) enter(unit, { skipped: [unit.passedOver] });
  }

  const unread = units.filter((unit) => !outcomes.has(unit));
  const { limit = Infinity, sample } = options;
  if (sample === undefined && unread.length > Math.max(MANY.inAll, MANY.forEachAttack * limit)) {
    const count = unread.length.toLocaleString('en');
    options.onNotice?.(`reading all ${count} files or records first; --sample N reads only N of them`);
  }
  const most = ledger.profile.identity.isExternal ? MOST_IN_A_JOB.externalUnits : MOST_IN_A_JOB.units;
  const jobs = inJobs(unread, most, Math.min(MOST_IN_A_JOB.bytes, MOST_BYTES_OUT / foreman.workforce.size));
  const advance = foreman.counter('reading', sum(jobs.map((job) => job.units.length)));
  const partsDone = new Map<Unit, Map<number, Outcome>>();
  await foreman.share(jobs, async ({ units, part }) => {
    (await foreman.askEach(units, { part })).forEach((ofPart, i) => {
      const unit = units[i]!;
      const done = (partsDone.get(unit) ?? new Map<number, Outcome>()).set(part.index, ofPart);
      if (done.size < part.count) return void partsDone.set(unit, done);
      const outcome = joined(range(part.count).map((index) => done.get(index)!));
      if (!outcome.isPartial) store?.note(keyOf(unit), outcome);
      enter(unit, outcome);
    });
    advance(units.length);
  });
  return outcomes;
}

/** Small units share a job. A large one takes several, so that every thread works on it and progress shows. */
function inJobs(units: readonly Unit[], most: number, mostBytes: number) {
  const jobs: { units: Unit[]; part: Part }[] = [];
  let bytes = Infinity;
  for (const unit of units) {
    if (bytes + unit.bytes > mostBytes || jobs.at(-1)!.units.length === most) {
      const count = Math.ceil(unit.bytes / MOST_IN_A_JOB.bytes) || 1;
      for (const index of range(count)) jobs.push({ units: [unit], part: { index, count } });
      bytes = 0;
    } else jobs.at(-1)!.units.push(unit);
    bytes += unit.bytes;
  }
  return jobs;
}

function joined(parts: readonly Outcome[]): Outcome {
  return {
    answers: parts.flatMap(({ answers = [] }) => answers),
    skipped: [...new Set(parts.flatMap(({ skipped }) => skipped))],
    isPartial: parts.some(({ answers, isPartial }) => !answers || isPartial) || undefined,
  };
}
