import { hash } from 'node:crypto';
import { addAbortListener, setMaxListeners } from 'node:events';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import { untilAborted } from '../../core/aborting.js';
import { isAnswer, UNSTEADY } from '../../core/answers.js';
import { InputError, ModelError } from '../../core/errors.js';
import { chunks, range } from '../../core/lists.js';
import type { Prediction } from '../../core/results.js';
import type { Program } from '../../core/source.js';
import type { Task } from '../../core/tasks.js';
import { likeliestLabels } from '../likeliest.js';
import type { Model, Score } from '../model.js';
import { bytesIn, predictionOf, scoreOf, spelled, type Answer } from './answer.js';
import type { Endpoint } from './endpoint.js';

/** Some 20,000 answers with two labels. */
const CACHE_BYTES = 10_000_000;
/** How often both texts of a flip are asked about again, before and after the model is first seen to sample. */
const REPEATS = { trusted: 2, doubted: 8 };

/** A model that can only be asked. Queries may cost money, so an answer is remembered for exactly its text. */
export class RemoteModel implements Model {
  readonly device = 'external';
  readonly task: Task;
  private scoringNote?: string;
  private hasSampled = false;
  private readonly cache = new LRUCache<string, Answer>({ maxSize: CACHE_BYTES, sizeCalculation: bytesIn });
  private readonly calls = new Set<AbortController>();
  private readonly inTurn: LimitFunction;

  constructor(
    readonly name: string,
    private readonly endpoint: Endpoint,
  ) {
    this.task = endpoint.task;
    this.inTurn = pLimit(endpoint.parallelRequests);
  }

  get note(): string | undefined {
    return this.hasSampled
      ? `The model answers one text in more than one way, so a flip counts only if it repeats ${REPEATS.doubted} times.`
      : this.scoringNote;
  }

  async predict(programs: readonly Program[], signal?: AbortSignal): Promise<Prediction[]> {
    const predictions = (await this.answers(programs, signal)).map(predictionOf);
    for (const [i, program] of programs.entries()) {
      if (this.endpoint.maySample && !(await this.isRepeatable(program, signal)))
        predictions[i] = { prediction: UNSTEADY, confidence: 0 };
    }
    return predictions;
  }

  async score(programs: readonly Program[], label: string, signal?: AbortSignal): Promise<Score[]> {
    const answers = await this.answers(programs, signal);
    if (answers[0]) this.scoringNote = this.noteOn(answers[0], label);
    return answers.map((answer) => scoreOf(answer, label));
  }

  likeliest(program: Program, count: number): Promise<Prediction[]> {
    return Promise.resolve(likeliestLabels(this.cache.get(this.keyOf(program))?.logScores ?? [], count));
  }

  normalize(answer: string): string {
    const { labels } = this.endpoint;
    const label = labels
      ? labels.find((known) => known.toLowerCase() === answer.toLowerCase())
      : spelled(this.task, answer);
    if (label) return label;
    const choice = labels ? `: its labels are ${labels.join(', ')}` : '';
    throw new InputError(`${this.name} cannot say "${answer}"${choice}`);
  }

  reading({ language, source }: Program): string {
    return `${language}\n${source}`;
  }

  /** Only the model knows its limit. */
  overflow(): undefined {
    return undefined;
  }

  warmUp(): Promise<void> {
    this.endpoint.transport.start?.();
    return Promise.resolve();
  }

  async close(): Promise<void> {
    for (const call of this.calls) call.abort(new ModelError(`${this.name}: closed before it answered`));
    await this.endpoint.transport.stop?.();
  }

  private keyOf(program: Program): string {
    return hash('sha256', this.reading(program), 'base64');
  }

  private noteOn({ logScores }: Answer, label: string): string | undefined {
    if (!logScores) return 'The model gives no scores, so each confidence reads 100%.';
    if (this.task !== 'classify' || logScores.has(label)) return undefined;
    return `The model gave no score for "${label}", only for labels such as ${[...logScores.keys()].slice(0, 5).join(', ')}.`;
  }

  /** Among a search's many candidates, a model that samples is sure to change its answer by chance. */
  private async isRepeatable(variant: Program, signal?: AbortSignal): Promise<boolean> {
    if (variant.unedited === undefined) return true;
    const texts = [variant, { ...variant, source: variant.unedited }];
    const [after, before] = (await this.answers(texts, signal)).map(({ prediction }) => prediction);
    if (after === before || !isAnswer(after!)) return true;
    for (const i of range(2 * (this.hasSampled ? REPEATS.doubted : REPEATS.trusted))) {
      const [again] = await this.abortably(signal, (call) => this.endpoint.ask([texts[i % 2]!], call));
      if (again!.prediction === [after, before][i % 2]) continue;
      this.hasSampled = true;
      return false;
    }
    return true;
  }

  private async answers(programs: readonly Program[], signal?: AbortSignal): Promise<Answer[]> {
    const keys = programs.map((program) => this.keyOf(program));
    const found = new Map(keys.map((key) => [key, this.cache.get(key)]));
    const missing = [...new Map(keys.map((key, i) => [key, programs[i]!]))].filter(
      ([key]) => !found.get(key),
    );
    const ask = async (batch: typeof missing, call: AbortSignal) => {
      call.throwIfAborted();
      const answers = await this.endpoint.ask(
        batch.map(([, program]) => program),
        call,
      );
      batch.forEach(([key], i) => {
        found.set(key, answers[i]);
        this.cache.set(key, answers[i]);
      });
    };
    const batches = chunks(missing, this.endpoint.programsPerRequest);
    if (batches.length)
      await this.abortably(signal, (call) => this.inTurn.map(batches, (batch) => ask(batch, call)));
    return keys.map((key) => found.get(key)!);
  }

  /** Ends at once on cancelling or closing. However it ends, the requests that are left are called off. */
  private async abortably<Result>(
    signal: AbortSignal | undefined,
    work: (call: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    signal?.throwIfAborted();
    const call = new AbortController();
    setMaxListeners(Infinity, call.signal);
    const link = signal && addAbortListener(signal, () => call.abort(signal.reason));
    this.calls.add(call);
    try {
      return await untilAborted(work(call.signal), call.signal);
    } finally {
      link?.[Symbol.dispose]();
      this.calls.delete(call);
      call.abort();
    }
  }
}
