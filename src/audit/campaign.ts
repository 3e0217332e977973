// An audit's four passes. Which jobs they ask for never depends on who does them, or in what order they finish.
import { usesGradients } from '../core/methods.js';
import { Random } from '../core/random.js';
import { cleanPass, type Target } from './clean-pass.js';
import { CONTROL_SAMPLE, runControl } from './control.js';
import type { Foreman } from './foreman.js';
import type { Ledger } from './ledger.js';

const VIOLATION_SAMPLE = 300;

export async function runCampaign(foreman: Foreman, ledger: Ledger): Promise<void> {
  const { options, settings, store } = foreman;
  ledger.seconds = Number(store?.recall('seconds') ?? 0);
  const drawn = new Random(settings.seed!).shuffled(await cleanPass(foreman, ledger));
  await attack(drawn, foreman, ledger);
  if (options.replay !== undefined) return;
  await reorder(drawn, foreman, ledger);
  if (options.control !== false && ledger.profile.hasGradients && usesGradients(settings.method))
    await control(drawn, foreman, ledger);
}

/** The functions of one file then follow each other, and it is read and parsed once. */
const inFileOrder = (targets: readonly Target[]) => targets.toSorted((a, b) => a.order - b.order);

async function attack(drawn: readonly Target[], foreman: Foreman, ledger: Ledger): Promise<void> {
  const { store, workforce } = foreman;
  const { limit = Infinity, onProgress } = foreman.options;
  await workforce.prepare?.(Math.min(limit, drawn.length) - ledger.trials.size);
  const start = performance.now() - 1000 * ledger.seconds;
  // A function without sites does not count towards the limit, so another is drawn in its place.
  for (let taken = 0; taken < Math.min(drawn.length, limit + ledger.withoutSites);) {
    const due = drawn.slice(taken, (taken = limit + ledger.withoutSites));
    await foreman.share(inFileOrder(due.filter(({ id }) => !ledger.trials.has(id))), async ({ id, unit }) => {
      const { result, skipped, note } = await foreman.ask(unit, { id });
      if (note) ledger.notes.add(note);
      if (result) {
        store?.add(result);
        ledger.add(result);
      } else if (skipped.length) ledger.failures.push(skipped[0]!);
      else ledger.withoutSites++;
      ledger.seconds = (performance.now() - start) / 1000;
      store?.note('seconds', ledger.seconds);
      const total = Math.min(limit, drawn.length - ledger.withoutSites);
      onProgress?.({ stage: 'attacking', done: ledger.trials.size + ledger.failures.length, total });
    });
  }
}

async function reorder(drawn: readonly Target[], foreman: Foreman, ledger: Ledger): Promise<void> {
  const { limit = Infinity, violationSample } = foreman.options;
  const usual = ledger.profile.identity.isExternal ? 0 : Math.min(limit, VIOLATION_SAMPLE);
  const sample = inFileOrder(drawn.slice(0, violationSample ?? usual));
  if (!sample.length) return;
  const violations = { sampled: 0, reordered: 0, violated: 0 };
  const advance = foreman.counter('reordering', sample.length);
  await foreman.share(sample, async ({ id, unit }) => {
    const { order, skipped } = await foreman.remembered(
      `order ${id}`,
      () => foreman.ask(unit, { id, checksOrder: true }),
      (outcome) => outcome.order !== undefined,
    );
    advance();
    if (order === undefined) return void ledger.unordered.push(...skipped);
    violations.sampled++;
    if (order !== 'fixed') violations.reordered++;
    if (order === 'violated') violations.violated++;
  });
  ledger.violations = violations;
}

async function control(drawn: readonly Target[], foreman: Foreman, ledger: Ledger): Promise<void> {
  const { trials } = ledger;
  const sample = inFileOrder(drawn.filter(({ id }) => trials.has(id)).slice(0, CONTROL_SAMPLE)).map(
    (target) => ({ ...target, ...trials.get(target.id)! }),
  );
  ledger.control = await runControl(sample, async (rematches) => {
    let flips = 0;
    const advance = foreman.counter('control', rematches.length);
    await foreman.share(rematches, async ({ trial: { id, unit }, method, budget }) => {
      const iterations = method === 'random' ? budget : undefined;
      const settings = { ...foreman.settings, method, budget, iterations };
      const isFlipped = await foreman.remembered(`${method} ${budget} ${id}`, async () =>
        Boolean((await foreman.ask(unit, { id, settings })).result?.flipped),
      );
      if (isFlipped) flips++;
      advance();
    });
    return flips;
  });
}
