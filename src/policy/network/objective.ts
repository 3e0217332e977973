// What training lowers: minus the weighted log-probabilities of some completions. The graph starts at the waist, from
// the states that the sampler kept, so the frozen layers run once for a token and never for a gradient.
import { range } from '../../core/lists.js';
import { longest, tokenFeeds, type Numbering } from '../../models/hub/network/feeds.js';
import { GraphBuilder } from '../../onnx/builder.js';
import { floats, longs, type Graph } from '../../onnx/graph.js';
import { lower } from '../../onnx/lowering/lower.js';
import type { Feeds } from '../../onnx/session.js';
import { cut } from '../../onnx/surgery.js';
import { PICKS, SCORES } from './adapters.js';

/** A prompt and its completion, as the network met them. */
export interface Trace {
  readonly tokens: readonly number[];
  /** Where the completion starts. */
  readonly start: number;
  /** The frozen layers' state at each token but the last. */
  readonly states: readonly Float32Array[];
}

export interface Weighted {
  readonly trace: Trace;
  readonly weight: number;
}

const [OF_PICK, CHOSEN, WEIGHTS] = ['pick of each choice', 'token of each choice', 'weight of each choice'];
/** A run holds several arrays of a vocabulary's size for each token. */
const TOKENS_PER_RUN = 512;

export class Objective {
  readonly graph: Graph;

  constructor(
    spliced: Graph,
    private readonly waist: readonly string[],
    private readonly numbering: Numbering,
  ) {
    const ports = waist.map((name) => ({
      name,
      type: 'float32' as const,
      dims: ['rows', 'row length', 'width'],
    }));
    const g = new GraphBuilder(lower(cut(spliced, ports, [SCORES])));
    const logs = g.op('LogSoftmax', [SCORES], { axis: 2 });
    const firsts = g.mul(g.input(OF_PICK, 'int64', ['choices']), g.size(logs, 2));
    const chosen = g.op('Gather', [
      g.reshape(logs, -1),
      g.add(firsts, g.input(CHOSEN, 'int64', ['choices'])),
    ]);
    this.graph = g.build([g.op('Neg', [g.mul(chosen, g.input(WEIGHTS, 'float32', ['choices']))])]);
  }

  /** The feeds of as many runs as the traces need. Rows of like length run together, to spare padding. */
  batches(weighted: readonly Weighted[]): Feeds[] {
    const runs: Weighted[][] = [];
    for (const item of weighted.toSorted((a, b) => b.trace.tokens.length - a.trace.tokens.length)) {
      const last = runs.at(-1);
      if (last && (last.length + 1) * last[0]!.trace.tokens.length <= TOKENS_PER_RUN) last.push(item);
      else runs.push([item]);
    }
    return runs.map((run) => this.feeds(run));
  }

  private feeds(run: readonly Weighted[]): Feeds {
    const rows = run.map(({ trace }) => trace.tokens.slice(0, -1));
    const length = longest(rows);
    // Completions that begin alike share their states, and so need those logits once.
    const picks = new Map<Float32Array, { index: number; place: number }>();
    const choices = run.flatMap(({ trace: { tokens, start, states }, weight }, row) =>
      range(tokens.length)
        .slice(start)
        .map((at) => {
          const before = states[at - 1]!;
          if (!picks.has(before)) picks.set(before, { index: picks.size, place: row * length + at - 1 });
          return { pick: picks.get(before)!.index, token: tokens[at]!, weight };
        }),
    );
    const width = run[0]!.trace.states[0]!.length / this.waist.length;
    const waist = this.waist.map((name, part) => {
      const tensor = floats([run.length, length, width]);
      run.forEach(({ trace }, row) =>
        trace.states.forEach((state, at) =>
          tensor.data.set(state.subarray(part * width, (part + 1) * width), (row * length + at) * width),
        ),
      );
      return [name, tensor] as const;
    });
    const list = (values: readonly number[]) => longs([values.length], values);
    return {
      ...tokenFeeds(this.graph.inputs, rows, this.numbering),
      ...Object.fromEntries(waist),
      [PICKS]: list([...picks.values()].map(({ place }) => place)),
      [OF_PICK]: list(choices.map(({ pick }) => pick)),
      [CHOSEN]: list(choices.map(({ token }) => token)),
      [WEIGHTS]: floats(
        [choices.length],
        Float32Array.from(choices, ({ weight }) => weight),
      ),
    };
  }
}
