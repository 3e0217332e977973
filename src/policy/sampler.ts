// Draws completions as a tree: samples that have said the same so far are one row, which forks where they part.
import { groupBy } from '../core/collections.js';
import { argMax, chunks, range } from '../core/lists.js';
import type { Random } from '../core/random.js';
import type { State } from '../training/optimizer.js';
import { Context } from './network/context.js';
import type { Decoder } from './network/decoder.js';
import type { Trace } from './network/objective.js';
import type { Prompt } from './prompt.js';

/** A completion, and how many of its prompt's samples it was. */
export interface Drawn extends Trace {
  readonly count: number;
  readonly logProbability: number;
}

export interface Drawing {
  /** For each prompt. */
  readonly samples: number;
  readonly maxTokens: number;
  readonly random: Random;
  readonly signal?: AbortSignal;
}

interface Branch extends Omit<Drawn, 'states'> {
  readonly prompt: Prompt;
  readonly context: Context;
  /** Where its prompt's finished completions go. */
  readonly finished: Drawn[];
}

/** Each row may come to need a cache of its own. */
const MOST_ROWS = 64;

/** The distinct completions of each prompt. */
export async function draw(
  decoder: Decoder,
  adapters: State,
  prompts: readonly Prompt[],
  drawing: Drawing,
): Promise<Drawn[][]> {
  const { samples, maxTokens, signal } = drawing;
  const groups = prompts.map((prompt) => ({ prompt, finished: new Array<Drawn>() }));
  const extend = async (branches: readonly Branch[]) => {
    signal?.throwIfAborted();
    const contexts = branches.map(({ context }) => context);
    const rows = branches.map(({ tokens, context }) => tokens.slice(context.length));
    const chances = await decoder.extend(adapters, contexts, rows);
    return branches.flatMap((branch, row) => grow(branch, chances[row]!, drawing));
  };

  for (const together of chunks(groups, decoder.takesPadding ? Math.ceil(MOST_ROWS / samples) : 1)) {
    let open: Branch[] = [];
    for (const { prompt, finished } of together) {
      const { tokens } = prompt;
      const context = new Context(tokens.length + maxTokens);
      open.push(
        ...(await extend([
          { tokens, start: tokens.length, count: samples, logProbability: 0, prompt, context, finished },
        ])),
      );
    }
    while (open.length) open = await extend(open);
  }
  return groups.map(({ finished }) => finished);
}

/** Draws the next token of each of a branch's samples. Returns the branches that go on. */
function grow(branch: Branch, chances: Float32Array, { maxTokens, random }: Drawing): Branch[] {
  const { start, prompt, context, finished } = branch;
  const open: Branch[] = [];
  for (const [token, { length: count }] of groupBy(range(branch.count), () =>
    pick(chances, random.uniform()),
  )) {
    const tokens = [...branch.tokens, token];
    const grown = { tokens, start, count, logProbability: branch.logProbability + Math.log(chances[token]!) };
    if (tokens.length - start >= maxTokens || prompt.isFinishedBy(tokens.slice(start)))
      finished.push({ ...grown, states: [...context.states] });
    else open.push({ ...grown, prompt, finished, context: open.length ? context.fork() : context });
  }
  return open;
}

function pick(chances: Float32Array, uniform: number): number {
  let left = uniform;
  for (let token = 0; token < chances.length; token++) if ((left -= chances[token]!) < 0) return token;
  // Rounding left the sum a little short of 1.
  return argMax(chances);
}
