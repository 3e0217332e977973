import { counted } from '../../core/counted.js';
import { InputError } from '../../core/errors.js';
import type { Prediction } from '../../core/results.js';
import type { Program } from '../../core/source.js';
import { subTokens } from '../../core/words.js';
import type { Provider } from '../../core/devices.js';
import { inBatches } from '../batching.js';
import type { Model, Score } from '../model.js';
import { likeliestNames } from './beam.js';
import { SummarizerGradients } from './gradients.js';
import type { Network, Tokens } from './network.js';
import { BOUNDARY } from '../words/vocabulary.js';

/** A model that reads a function without its name, and says what the name is. */
export class Summarizer implements Model {
  readonly task = 'summarize';
  readonly device: Provider;
  readonly gradients: SummarizerGradients;
  readonly facts: Record<string, string>;

  constructor(
    readonly name: string,
    private readonly network: Network,
  ) {
    this.device = network.options.provider ?? 'cpu';
    this.gradients = new SummarizerGradients(network);
    this.facts = { Limit: counted(network.stored.limits.maxTokens, 'token') };
  }

  predict(programs: readonly Program[]): Promise<Prediction[]> {
    return this.batched(programs, async (functions) => {
      const decode = await this.network.encode(functions);
      const names = functions.map(() => ({ words: [] as string[], confidence: 1, ended: false }));
      while (names.some(({ ended }) => !ended)) {
        const steps = await decode(names.map(({ words }) => words));
        names.forEach((name, row) => {
          if (name.ended) return;
          const { word, probability } = this.network.chooser.next(steps[row]!, name.words);
          name.confidence *= probability;
          if (word === BOUNDARY) name.ended = true;
          else name.words.push(word);
        });
      }
      return names.map(({ words, confidence }) => ({ prediction: words.join(' '), confidence }));
    });
  }

  score(programs: readonly Program[], answer: string): Promise<Score[]> {
    return this.batched(programs, async (functions) =>
      this.network.judge(await this.network.encode(functions), functions.length, answer.split(' ')),
    );
  }

  likeliest(program: Program, count: number): Promise<Prediction[]> {
    return likeliestNames(this.network, program, count);
  }

  normalize(answer: string): string {
    const words = subTokens(answer);
    const { maxNameWords } = this.network.stored.limits;
    if (!words.length || words.length > maxNameWords || new Set(words).size < words.length) {
      throw new InputError(
        `${this.name} cannot say "${answer}": its names have 1 to ${maxNameWords} words, all different`,
      );
    }
    return words.join(' ');
  }

  reading(program: Program): string {
    return this.network.reading.key(this.network.read(program));
  }

  overflow(program: Program): { offset: number; tokens: number } | undefined {
    const [seen, all] = [this.network.read(program), this.network.reading.tokens(program)];
    if (seen.length === all.length) return undefined;
    // A model that reads the dependence graph may also miss tokens above the last that it sees.
    const lastSeen = Math.max(0, ...seen.map(({ end }) => end));
    const offset = all.reduce(
      (first, { start }) => (start >= lastSeen ? Math.min(first, start) : first),
      program.source.length,
    );
    return { offset, tokens: all.length - seen.length };
  }

  async warmUp(needs = { gradients: true }): Promise<void> {
    await this.network.warmUp();
    if (needs.gradients) await this.gradients.warmUp();
  }

  async close(): Promise<void> {
    await Promise.all([this.network.close(), this.gradients.close()]);
  }

  private batched<Result>(
    programs: readonly Program[],
    run: (functions: Tokens[]) => Promise<Result[]>,
  ): Promise<Result[]> {
    return inBatches(
      programs.map((program) => this.network.read(program)),
      (tokens) => tokens.length,
      run,
      this.device,
    );
  }
}
