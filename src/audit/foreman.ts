import { InputError } from '../core/errors.js';
import { range } from '../core/lists.js';
import type { Inputs, Unit } from './inputs/inputs.js';
import { settingsOf, type AuditOptions, type AuditProgress } from './options.js';
import type { Store } from './store/store.js';
import type { Job, Material, Outcome, Workforce } from './work/jobs.js';

type Question = Partial<Omit<Job, 'materials'>>;

/** Hands the passes' work to a workforce, and spares it what an earlier run has done. */
export class Foreman {
  readonly settings;

  constructor(
    readonly inputs: Inputs,
    readonly workforce: Workforce,
    readonly store: Store | undefined,
    readonly options: AuditOptions & { signal: AbortSignal },
  ) {
    this.settings = settingsOf(options);
  }

  async ask(unit: Unit, question: Question): Promise<Outcome> {
    return (await this.askEach([unit], question))[0]!;
  }

  /** In one job. */
  async askEach(units: readonly Unit[], question: Question = {}): Promise<Outcome[]> {
    const { signal } = this.options;
    const loaded: (Material | InputError)[] = [];
    for (const unit of units) loaded.push(await this.inputs.load(unit).catch(keepInputError));
    const materials = loaded.filter((each): each is Material => !(each instanceof InputError));
    signal.throwIfAborted();
    const outcomes = materials.length
      ? await this.workforce.run({ materials, settings: this.settings, ...question })
      : [];
    // Nothing may join the results once they have been summed up.
    signal.throwIfAborted();
    return loaded.map((each) =>
      each instanceof InputError ? { skipped: [each.message] } : outcomes.shift()!,
    );
  }

  async remembered<Value>(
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
  async share<Item>(items: readonly Item[], work: (item: Item) => Promise<void>): Promise<void> {
    const waiting = items.values();
    const lanes = Math.min(items.length, this.workforce.size);
    await this.workforce.prepare?.(lanes);
    await Promise.all(
      range(lanes).map(async () => {
        for (const item of waiting) await work(item);
      }),
    );
  }

  /** Returns the function that tells the user of each step. */
  counter(stage: AuditProgress['stage'], total: number): (steps?: number) => void {
    let done = 0;
    return (steps = 1) => this.options.onProgress?.({ stage, done: (done += steps), total });
  }
}

function keepInputError(error: unknown): InputError {
  if (error instanceof InputError) return error;
  throw error;
}
