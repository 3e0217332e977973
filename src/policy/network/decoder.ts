// Runs the export's own operators, with the adapters, on a few more tokens of several contexts.
import { range, sum } from '../../core/lists.js';
import { MASK, tokenFeeds, type Rows } from '../../models/hub/network/feeds.js';
import { slotOf } from '../../models/hub/network/key-value-cache.js';
import type { Wiring } from '../../models/hub/network/network.js';
import { GraphBuilder } from '../../onnx/builder.js';
import { emptyDims, isCacheInput, isCacheOutput } from '../../onnx/cache-ports.js';
import { floats, longs, sizeOf, type Graph, type Tensor } from '../../onnx/graph.js';
import { Session, type Feeds } from '../../onnx/session.js';
import { cut, operatorsOf } from '../../onnx/surgery.js';
import type { State } from '../../training/optimizer.js';
import { weightsOf } from '../../training/trainer.js';
import { PICKS, SCORES } from './adapters.js';
import type { Context } from './context.js';

const POSITIONS = 'position_ids';
const [SEEN, CHANCES, FRESH, STATES] = ['tokens seen', 'chances', 'fresh keys and values', 'frozen states'];

export class Decoder {
  /** Kept between runs, since fresh memory costs more than filling it does. */
  private pasts = new Float32Array();

  private constructor(
    private readonly session: Session,
    readonly wiring: Wiring,
    /** Whether contexts of different lengths can run together. Fused attention takes padding to be on the right. */
    readonly takesPadding: boolean,
  ) {}

  static async open(
    spliced: Graph,
    waist: readonly string[],
    wiringOf: (session: Session) => Wiring,
    threads?: number,
  ) {
    const g = new GraphBuilder(spliced);
    const seen = g.input(SEEN, 'int64', [1]);
    const presents = new Map(spliced.outputs.filter(isCacheOutput).map((name) => [slotOf(name), name]));
    // The runtime copies what it outputs, so only the new tokens' part of the cache comes out.
    const fresh = spliced.inputs
      .filter(({ name }) => isCacheInput(name))
      .map(({ name }) => g.op('Slice', [presents.get(slotOf(name))!, seen, g.list(2 ** 31), g.list(2)]));
    const graph = g.build([
      g.named(CHANCES, g.op('Softmax', [SCORES], { axis: -1 })),
      g.named(FRESH, g.concat(fresh, 1)),
      g.named(STATES, g.concat(waist, 2)),
    ]);
    const adapters = [...weightsOf(graph)].map(([name, { type, dims }]) => ({ name, type, dims }));
    const session = await Session.open(cut(graph, adapters), { threads });
    const isFused = [...operatorsOf(graph.nodes)].some((op) => op.endsWith('Attention'));
    const takesPadding =
      !isFused && [POSITIONS, MASK].every((input) => graph.inputs.some(({ name }) => name === input));
    try {
      return new Decoder(session, wiringOf(session), takesPadding);
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  /** Adds a row of tokens to each context, all of one length. Returns for each the chances of the token after. */
  async extend(adapters: State, contexts: readonly Context[], rows: Rows): Promise<Float32Array[]> {
    const [batch, count] = [rows.length, rows[0]!.length];
    const seen = Math.max(...contexts.map(({ length }) => length));
    const outputs = await this.session.run({
      ...Object.fromEntries(adapters),
      ...this.tokenFeeds(contexts, rows, seen),
      ...this.cacheFeeds(contexts, seen),
      [SEEN]: longs([1], [seen]),
      [PICKS]: longs(
        [batch],
        range(batch).map((row) => (row + 1) * count - 1),
      ),
    });
    const [fresh, states] = [parts(outputs.floats(FRESH), batch), parts(outputs.floats(STATES), batch)];
    const headSize = outputs.tensor(FRESH).dims[3]!;
    contexts.forEach((context, row) => context.append(fresh[row]!, headSize, parts(states[row]!, count)));
    return parts(outputs.floats(CHANCES), batch);
  }

  close(): Promise<void> {
    return this.session.close();
  }

  /** A shorter context is padded on the left, so that every row's new tokens stand at the end. */
  private tokenFeeds(contexts: readonly Context[], rows: Rows, seen: number): Feeds {
    const feeds = tokenFeeds(this.session.inputs, rows, this.wiring, seen);
    const count = rows[0]!.length;
    const set = ({ type, data }: Tensor, at: number, value: number) =>
      (data[at] = type === 'int64' ? BigInt(value) : value);
    contexts.forEach(({ length }, row) => {
      if (length === seen) return;
      for (const i of range(seen - length)) set(feeds[MASK]!, row * (seen + count) + i, 0);
      for (const i of range(count))
        set(feeds[POSITIONS]!, row * count + i, this.wiring.firstPosition + length + i);
    });
    return feeds;
  }

  private cacheFeeds(contexts: readonly Context[], seen: number): Feeds {
    const ports = this.session.inputs
      .filter(({ name }) => isCacheInput(name))
      .map((port) => ({
        name: port.name,
        dims: emptyDims(port, contexts.length, this.wiring.headSize).with(2, seen),
      }));
    const size = sum(ports.map(({ dims }) => sizeOf(dims)));
    if (this.pasts.length < size) this.pasts = new Float32Array(2 * size);
    let [at, firstSlot] = [0, 0];
    return Object.fromEntries(
      ports.map(({ name, dims }) => {
        const [, heads = 0, , headSize = 0] = dims;
        const start = at;
        for (const context of seen ? contexts : []) {
          for (let head = 0; head < heads; head++) {
            const own = context.slot(firstSlot + head, headSize);
            const end = at + seen * headSize;
            this.pasts.fill(0, at, end - own.length).set(own, end - own.length);
            at = end;
          }
        }
        firstSlot += heads;
        return [name, floats(dims, this.pasts.subarray(start, at))];
      }),
    );
  }
}

function parts(data: Float32Array, count: number): Float32Array[] {
  const size = data.length / count;
  return range(count).map((i) => data.subarray(i * size, (i + 1) * size));
}
