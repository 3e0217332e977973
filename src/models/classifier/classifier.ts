import { counted } from '../../core/counted.js';
import type { Provider } from '../../core/devices.js';
import { InputError } from '../../core/errors.js';
import type { Prediction } from '../../core/results.js';
import type { Program } from '../../core/source.js';
import { inBatches } from '../batching.js';
import { likeliestLabels } from '../likeliest.js';
import type { Model, Score } from '../model.js';
import { ClassifierGradients } from './gradients.js';
import type { ClassifierNetwork } from './network.js';
import { readText } from './text.js';

/** A model that reads a function's whole text, and gives it one of a few labels. */
export class Classifier implements Model {
  readonly task = 'classify';
  readonly name: string;
  readonly device: Provider;
  readonly gradients: ClassifierGradients;
  readonly facts: Record<string, string>;
  readonly languages: readonly string[];
  readonly labels: readonly string[];

  constructor(private readonly network: ClassifierNetwork) {
    const { labels, languages, limits } = network.stored;
    this.name = network.name;
    this.labels = labels;
    this.languages = languages;
    this.device = network.options.provider ?? 'cpu';
    this.gradients = new ClassifierGradients(network);
    this.facts = {
      Labels: labels.join(', '),
      'Trained on': languages.join(', '),
      Limit: counted(limits.maxTokens, 'token'),
    };
  }

  async predict(programs: readonly Program[]): Promise<Prediction[]> {
    return (await this.logs(programs)).flatMap((logs) => this.ranked(logs, 1));
  }

  async score(programs: readonly Program[], answer: string): Promise<Score[]> {
    return (await this.logs(programs)).map((logs) => this.network.judge(logs, answer));
  }

  async likeliest(program: Program, count: number): Promise<Prediction[]> {
    return (await this.logs([program])).flatMap((logs) => this.ranked(logs, count));
  }

  normalize(answer: string): string {
    const label =
      this.labels.find((label) => label === answer) ??
      this.labels.find((label) => label.toLowerCase() === answer.trim().toLowerCase());
    if (label === undefined)
      throw new InputError(`${this.name} cannot say "${answer}": its labels are ${this.labels.join(', ')}`);
    return label;
  }

  reading(program: Program): string {
    return this.network
      .read(program)
      .map(({ marks, glue, word }) => `${marks} ${glue} ${word}`)
      .join(' ');
  }

  overflow(program: Program): { offset: number; tokens: number } | undefined {
    const seen = this.network.read(program).length;
    if (seen < this.network.stored.limits.maxTokens) return undefined;
    const unseen = readText(program.source).slice(seen);
    return unseen[0] && { offset: unseen[0].start, tokens: unseen.length };
  }

  async warmUp(needs = { gradients: true }): Promise<void> {
    await this.network.session.get();
    if (needs.gradients) await this.gradients.warmUp();
  }

  async close(): Promise<void> {
    await Promise.all([this.network.session.close(), this.gradients.close()]);
  }

  private ranked(logs: readonly number[], count: number): Prediction[] {
    return likeliestLabels(
      this.labels.map((label, i) => [label, logs[i]!] as const),
      count,
    );
  }

  private async logs(programs: readonly Program[]): Promise<number[][]> {
    const { network } = this;
    return inBatches(
      programs.map(network.read),
      (tokens) => tokens.length,
      async (batch) => network.logsOf(await (await network.session.get()).run(network.inputs(batch))),
      this.device,
    );
  }
}
