import type { Provider } from '../../core/devices.js';
import { ModelError } from '../../core/errors.js';
import type { Lazy } from '../../core/lazy.js';
import type { Prediction } from '../../core/results.js';
import type { Program } from '../../core/source.js';
import type { Task } from '../../core/tasks.js';
import type { Session } from '../../onnx/session.js';
import type { Gradients, Model, Score } from '../model.js';
import { SAMPLE_PROGRAM } from '../sample.js';
import type { Answer } from './network/network.js';
import { Original } from './original.js';
import type { Asking } from './questions/ask.js';
import { gradientsOf } from './twin/gradients.js';
import type { Twin } from './twin/twin.js';

export interface Parts {
  readonly asking: Asking;
  readonly sessions: readonly Session[];
}

type Scorer = (programs: readonly Program[], answer: Answer) => Promise<Score[]>;

/** In log-probability. The rounding of float32 stays far below it. */
const TOLERANCE = 0.005;
/** Past this, no device's rounding explains the gap: the twin is another model, and so are its gradients. */
const ANOTHER_MODEL = 0.1;
/** They share a start and differ in length, so that they meet all that the twin does to a batch. */
const SAMPLES = [24, 44].map((end) => ({
  ...SAMPLE_PROGRAM,
  source: SAMPLE_PROGRAM.source.slice(0, end),
  unedited: SAMPLE_PROGRAM.source,
}));

/** A model laid out as Hugging Face's ONNX exports are. */
export class HubModel implements Model {
  readonly task: Task;
  readonly facts: Readonly<Record<string, string>>;
  /** Warming up takes them away if the twin turns out to lack a rule, not to run, or not to be the model. */
  gradients?: Gradients;
  private gradientNote?: string;
  private readonly original: Original;
  private scorer?: Promise<Scorer>;

  constructor(
    readonly name: string,
    readonly device: Provider,
    private readonly parts: Parts,
    /** Predicting does without it. */
    private readonly twin: Lazy<Twin>,
  ) {
    ({ task: this.task, facts: this.facts } = parts.asking.question);
    this.gradients = gradientsOf(twin, parts.asking);
    this.original = new Original(parts.asking);
  }

  get labels(): readonly string[] | undefined {
    const { answers } = this.parts.asking.question;
    return typeof answers === 'function' ? undefined : answers;
  }

  get note(): string | undefined {
    return [this.parts.asking.note, this.gradientNote].filter(Boolean).join(' ') || undefined;
  }

  predict(programs: readonly Program[]): Promise<Prediction[]> {
    return this.original.predict(programs);
  }

  async score(programs: readonly Program[], answer: string): Promise<Score[]> {
    return (await (this.scorer ??= this.chooseScorer()))(
      programs,
      this.parts.asking.question.answerOf(answer),
    );
  }

  likeliest(program: Program, count: number): Promise<Prediction[]> {
    return this.original.likeliest(program, count);
  }

  normalize(answer: string): string {
    return this.parts.asking.question.normalize(answer);
  }

  reading(program: Program): string {
    return this.parts.asking.reader.read(program).ids.join();
  }

  overflow(program: Program): { offset: number; tokens: number } | undefined {
    return this.parts.asking.reader.readAll(program).overflow;
  }

  async warmUp(needs = { gradients: true }): Promise<void> {
    await (this.scorer ??= this.chooseScorer());
    try {
      if (needs.gradients && this.gradients) await (await this.twin.get()).warmUpGradients();
    } catch (error) {
      this.giveUpGradients(error);
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.original, this.twin, ...this.parts.sessions].map((part) => part.close()));
  }

  /** The files run, so whatever keeps Misnomer from their inside costs only the gradients. */
  private giveUpGradients(error: unknown): void {
    if (!(error instanceof ModelError)) throw error;
    this.gradientNote = `The attack goes on by queries alone: ${error.message}.`;
    this.gradients = undefined;
  }

  /** The twin is faster, but scores only if it is seen to give what the files do. */
  private async chooseScorer(): Promise<Scorer> {
    const { reader, question } = this.parts.asking;
    const exact: Scorer = (programs, answer) => this.original.score(programs, answer);
    const fast: Scorer = async (programs, answer) =>
      (await this.twin.get()).score(
        programs.map((program) => ({ program, ids: reader.read(program).ids })),
        answer,
      );
    try {
      const { dropsRounding, isExact } = (await this.twin.get()).lowered;
      if (dropsRounding) return exact;
      const [expected, found] = [await exact(SAMPLES, question.sample), await fast(SAMPLES, question.sample)];
      const gap = Math.max(...found.map(({ margin }, i) => Math.abs(margin - expected[i]!.margin)));
      if (gap < TOLERANCE) return fast;
      if (isExact && !(gap < ANOTHER_MODEL))
        throw new ModelError('the graph that would give gradients does not give the scores of its files');
    } catch (error) {
      this.giveUpGradients(error);
    }
    return exact;
  }
}
