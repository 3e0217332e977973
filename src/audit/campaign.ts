import { InputError } from '../core/errors.js';
import { range } from '../core/lists.js';
import { Random } from '../core/random.js';
import { CONTROL_SAMPLE, runControl, usesGradients } from './control.js';
import { nameOf, type Inputs, type Unit } from './inputs/inputs.js';
import type { Ledger } from './ledger.js';
import { settingsOf, type AuditOptions, type AuditProgress, type Settings } from './options.js';
import type { Store } from './store/store.js';
import { isRight } from './truth.js';
import type { Job, Outcome, Workforce } from './work/jobs.js';

const VIOLATION_SAMPLE = 300;

/** A function that may be attacked. `order` is its place among all that were read. */
interface Target {
  readonly id: string;
  readonly unit: Unit;
  readonly order: number;
}

/** An audit's four passes. Which jobs they ask for never depends on who does them, or in what order they finish. */
export class Campaign {
  private readonly settings: Settings;

  constructor(
    private readonly inputs: Inputs,
    private readonly workforce: Workforce,
    private readonly ledger: Ledger,
    private readonly store: Store | undefined,
    private readonly options: AuditOptions & { signal: AbortSignal },
  ) {
    this.settings = settingsOf(options);
    ledger.seconds = Number(store?.recall('seconds') ?? 0);
  }

  async run(): Promise<void> {
    const { control = true, replay } = this.options;
    const order = new Random(this.settings.seed!).shuffled(await this.read());
    await this.attack(order);
    if (replay === undefined) await this.reorder(order);
    const { hasGradients } = this.ledger.profile;
    if (control && replay === undefined && hasGradients && usesGradients(this.settings.method!))
      await this.control(order);
  }

  /** The clean pass. Functions come in the inputs' order. */
  private async read(): Promise<Target[]> {
    const { ledger, inputs, options } = this;
    const outcomes = new Map<Unit, Outcome>();
    await this.share(inputs.units, this.counter('reading', inputs.units.length), async (unit) => {
      const outcome = await this.remembered(
        `read ${nameOf(unit)}`,
        () => this.ask(unit),
        ({ answers, isPartial }) => answers !== undefined && !isPartial,
      );
      outcomes.set(unit, outcome);
      ledger.functions += outcome.answers?.length ?? 0;
      for (const answer of outcome.answers ?? []) ledger.addClean(answer);
    });

    const targets: Target[] = [];
    for (const unit of inputs.units) {
      const { answers = [], skipped } = outcomes.get(unit)!;
      ledger.unread.push(...skipped);
      for (const { id, truth, prediction, isOnTarget } of answers) {
        const isCorrect =
          truth !== undefined && isRight(ledger.profile.identity.task, truth, prediction ?? truth);
        // A function on which the model failed is drawn like any other, and its attack then counts as failed.
        if (!isOnTarget && (isCorrect || !options.onlyCorrect))
          targets.push({ id, unit, order: targets.length });
      }
    }
    if (options.labelField !== undefined && ledger.functions && !ledger.clean.scored)
      throw new InputError(`--label-field: no record has a field "${options.labelField}"`);
    if (options.onlyCorrect && ledger.functions && !ledger.clean.scored)
      throw new InputError('--only-correct needs the right answers: give a data set, and its --label-field');
    return targets;
  }

  private async attack(order: readonly Target[]): Promise<void> {
    const { ledger, store } = this;
    const { limit = Infinity, onProgress } = this.options;
    await this.workforce.prepare?.(Math.min(limit, order.length) - ledger.trials.size);
    const start = performance.now() - 1000 * ledger.seconds;
    const advance = () => {
      ledger.seconds = (performance.now() - start) / 1000;
      store?.note('seconds', ledger.seconds);
      const total = Math.min(limit, order.length - ledger.withoutSites);
      onProgress?.({ stage: 'attacking', done: ledger.trials.size + ledger.failures.length, total });
    };
    // A function without sites does not count towards the limit, so another is drawn in its place.
    for (let taken = 0; taken < Math.min(order.length, limit + ledger.withoutSites);) {
      const drawn = order.slice(taken, (taken = limit + ledger.withoutSites));
      const waiting = drawn.filter(({ id }) => !ledger.trials.has(id)).sort((a, b) => a.order - b.order);
      await this.share(waiting, advance, async ({ id, unit }) => {
        const { result, skipped, note } = await this.ask(unit, { id });
        if (note) ledger.notes.add(note);
        if (result) {
          store?.add(result);
          ledger.add(result);
        } else if (skipped.length) ledger.failures.push(skipped[0]!);
        else ledger.withoutSites++;
      });
    }
  }

  private async reorder(order: readonly Target[]): Promise<void> {
    const { ledger, options } = this;
    const usual = ledger.profile.identity.isExternal
      ? 0
      : Math.min(options.limit ?? Infinity, VIOLATION_SAMPLE);
    const sample = order.slice(0, options.violationSample ?? usual).sort((a, b) => a.order - b.order);
    if (!sample.length) return;
    const violations = { sampled: 0, reordered: 0, violated: 0 };
    await this.share(sample, this.counter('reordering', sample.length), async ({ id, unit }) => {
      const outcome = await this.remembered(
        `order ${id}`,
        () => this.ask(unit, { id, checksOrder: true }),
        ({ order }) => order !== undefined,
      );
      if (outcome.order === undefined) return void ledger.unordered.push(...outcome.skipped);
      violations.sampled++;
      if (outcome.order !== 'fixed') violations.reordered++;
      if (outcome.order === 'violated') violations.violated++;
    });
    ledger.violations = violations;
  }

  private async control(order: readonly Target[]): Promise<void> {
    const { trials } = this.ledger;
    const sample = order
      .filter(({ id }) => trials.has(id))
      .slice(0, CONTROL_SAMPLE)
      .map((target) => ({ ...target, ...trials.get(target.id)! }));
    this.ledger.control = await runControl(sample, async (rematches) => {
      let flips = 0;
      await this.share(rematches, this.counter('control', rematches.length), async (rematch) => {
        const { trial, method, budget } = rematch;
        const settings = {
          ...this.settings,
          method,
          budget,
          iterations: method === 'random' ? budget : undefined,
        };
        const isFlipped = await this.remembered(`${method} ${budget} ${trial.id}`, async () =>
          Boolean((await this.ask(trial.unit, { id: trial.id, settings })).result?.flipped),
        );
        if (isFlipped) flips++;
      });
      return flips;
    });
  }

  private async ask(unit: Unit, job: Partial<Job> = {}): Promise<Outcome> {
    const { signal } = this.options;
    const outcome = await this.inputs.load(unit).then(
      (material) => {
        signal.throwIfAborted();
        return this.workforce.run({ material, settings: this.settings, ...job });
      },
      (error: unknown) => {
        if (error instanceof InputError) return { skipped: [error.message] };
        throw error;
      },
    );
    // Nothing may join the results once they have been summed up.
    signal.throwIfAborted();
    return outcome;
  }

  private async remembered<Value>(
    key: string,
    compute: () => Promise<Value>,
    isLasting: (value: Value) => boolean = () => true,
  ): Promise<Value> {
    const recalled = this.store?.recall(key) as Value | undefined;
    if (recalled !== undefined) return recalled;
    const value = await compute();
    if (isLasting(value)) this.store?.note(key, value);
    return value;
  }

  /** Keeps the workforce full, and no more: only the jobs under way hold any source. */
  private async share<Item>(
    items: readonly Item[],
    advance: () => void,
    work: (item: Item) => Promise<void>,
  ) {
    const waiting = items.values();
    const lanes = Math.min(items.length, this.workforce.size);
    await this.workforce.prepare?.(lanes);
    await Promise.all(
      range(lanes).map(async () => {
        for (const item of waiting) {
          await work(item);
          advance();
        }
      }),
    );
  }

  private counter(stage: AuditProgress['stage'], total: number): () => void {
    let done = 0;
    return () => this.options.onProgress?.({ stage, done: ++done, total });
  }
}
