import { hash } from 'node:crypto';
import { addAbortListener, once, setMaxListeners } from 'node:events';
import pLimit, { type LimitFunction } from 'p-limit';
import { InputError, ModelError } from '../../core/errors.js';
import { chunks } from '../../core/lists.js';
import type { Prediction } from '../../core/results.js';
import type { Program } from '../../core/source.js';
import type { Task } from '../../core/tasks.js';
import { likeliestLabels } from '../likeliest.js';
import type { Model, Score } from '../model.js';
import { predictionOf, scoreOf, type Answer } from './answer.js';
import { AnswerCache } from './answer-cache.js';
import type { Endpoint } from './endpoint.js';

/** A model that can only be asked. Queries may cost money, so an answer is remembered for exactly its text. */
export class RemoteModel implements Model {
  readonly device = 'external';
  readonly task: Task;
  note?: string;
  private readonly cache = new AnswerCache();
  private readonly calls = new Set<AbortController>();
  private readonly inTurn: LimitFunction;

  constructor(
    readonly name: string,
    private readonly endpoint: Endpoint,
  ) {
    this.task = endpoint.task;
    this.inTurn = pLimit(endpoint.parallelRequests);
  }

  async predict(programs: readonly Program[], signal?: AbortSignal): Promise<Prediction[]> {
    return (await this.answers(programs, signal)).map(predictionOf);
  }

  async score(programs: readonly Program[], label: string, signal?: AbortSignal): Promise<Score[]> {
    const answers = await this.answers(programs, signal);
    if (answers[0]) this.note = this.noteOn(answers[0], label);
    return answers.map((answer) => scoreOf(answer, label));
  }

  likeliest(program: Program, count: number): Promise<Prediction[]> {
    return Promise.resolve(likeliestLabels(this.cache.get(this.keyOf(program))?.logScores ?? [], count));
  }

  normalize(answer: string): string {
    const { labels } = this.endpoint;
    const label = labels ? labels.find((known) => known.toLowerCase() === answer.toLowerCase()) : answer;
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
        this.cache.set(key, answers[i]!);
      });
    };
    const batches = chunks(missing, this.endpoint.programsPerRequest);
    if (batches.length)
      await this.abortably(signal, (call) => this.inTurn.map(batches, (batch) => ask(batch, call)));
    return keys.map((key) => found.get(key)!);
  }

  /** Ends at once on cancelling or closing. However it ends, the requests that are left are called off. */
  private async abortably(signal: AbortSignal | undefined, work: (call: AbortSignal) => Promise<unknown>) {
    signal?.throwIfAborted();
    const call = new AbortController();
    setMaxListeners(Infinity, call.signal);
    const link = signal && addAbortListener(signal, () => call.abort(signal.reason));
    this.calls.add(call);
    try {
      await Promise.race([once(call.signal, 'abort'), work(call.signal)]);
      call.signal.throwIfAborted();
    } finally {
      link?.[Symbol.dispose]();
      this.calls.delete(call);
      call.abort();
    }
  }
}
