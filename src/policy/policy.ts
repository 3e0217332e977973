// A causal language model with adapters, which completes the prompts of tasks.
import { availableParallelism } from 'node:os';
import { InputError } from '../core/errors.js';
import { readConfigs, type Configs } from '../models/hub/files/configs.js';
import { wiringOf } from '../models/hub/network/wiring.js';
import { Tokenizer } from '../models/hub/text/tokenizer.js';
import type { Graph } from '../onnx/graph.js';
import type { State } from '../training/optimizer.js';
import { Trainer } from '../training/trainer.js';
import type { Base } from './base.js';
import { firstAdapters, splice } from './network/adapters.js';
import { Context } from './network/context.js';
import { Decoder } from './network/decoder.js';
import { Objective, type Trace } from './network/objective.js';
import { Prompt } from './prompt.js';
import { draw, type Drawing, type Drawn } from './sampler.js';
import type { Task } from './tasks.js';

export interface Sample extends Drawn {
  /** The prompt and the completion, up to the end of the function. */
  readonly source: string;
}

export class Policy {
  readonly objective: Objective;
  private readonly tokenizer: Tokenizer;
  private readonly endTokens: readonly number[];
  private readonly mostTokens: number;

  private constructor(
    private readonly decoder: Decoder,
    { config, tokenizer, tokenizerConfig }: Configs,
    spliced: Graph,
    waist: readonly string[],
    private readonly threads = availableParallelism(),
  ) {
    this.objective = new Objective(spliced, waist, decoder.wiring);
    this.tokenizer = new Tokenizer(tokenizer, tokenizerConfig);
    this.endTokens = [config.eos_token_id ?? []].flat();
    this.mostTokens = config.max_position_embeddings ?? config.n_positions ?? Infinity;
  }

  static async open(
    { found, graph, anatomy }: Base,
    { rank, temperature, threads }: { rank: number; temperature: number; threads?: number },
  ): Promise<Policy> {
    const configs = await readConfigs(found.files);
    const spliced = splice(graph, anatomy, firstAdapters(anatomy.adapted, rank, 0), temperature);
    const decoder = await Decoder.open(
      spliced,
      anatomy.waist,
      (main) => wiringOf('generate', { main }, configs),
      threads,
    );
    return new Policy(decoder, configs, spliced, anatomy.waist, threads);
  }

  /** Refuses a task that leaves the model no room for `maxTokens` more. */
  requireRoom(task: Task, maxTokens: number): void {
    const { length } = this.promptOf(task).tokens;
    if (length + maxTokens > this.mostTokens)
      throw new InputError(
        `${task.place}: its prompt of ${length} tokens and a completion of ${maxTokens} pass the model's limit of ${this.mostTokens}`,
      );
  }

  /** The distinct samples of each task. */
  async sample(adapters: State, tasks: readonly Task[], drawing: Drawing): Promise<Sample[][]> {
    const prompts = tasks.map((task) => this.promptOf(task));
    const groups = await draw(this.decoder, adapters, prompts, drawing);
    return groups.map((group, i) =>
      group.map((drawn) => ({ ...drawn, source: prompts[i]!.programOf(drawn.tokens.slice(drawn.start)) })),
    );
  }

  /** A task's solution, as if it had been sampled. */
  async trace(adapters: State, task: Task, solution: string): Promise<Trace> {
    const prompt = this.promptOf(task);
    const completion = prompt.completionOf(solution);
    this.requireRoom(task, completion.length);
    return this.traced(adapters, [...prompt.tokens, ...completion], prompt.tokens.length);
  }

  async openTrainer(adapters: State): Promise<Trainer> {
    const traces = [
      await this.traced(adapters, [1, 2, 3, 4, 5, 6], 2),
      await this.traced(adapters, [6, 5, 4, 3], 2),
    ];
    const [probe] = this.objective.batches(traces.map((trace) => ({ trace, weight: 1 })));
    return Trainer.open(this.objective.graph, probe!, 1, this.threads);
  }

  close(): Promise<void> {
    return this.decoder.close();
  }

  private async traced(adapters: State, tokens: readonly number[], start: number): Promise<Trace> {
    const context = new Context(tokens.length);
    await this.decoder.extend(adapters, [context], [tokens.slice(0, -1)]);
    return { tokens, start, states: context.states };
  }

  private promptOf({ prompt }: Task): Prompt {
    return new Prompt(prompt, this.tokenizer, this.endTokens);
  }
}
