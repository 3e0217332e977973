import { describe, expect, it, onTestFinished } from 'vitest';
import { range, sum } from '../../src/core/lists.js';
import { Random } from '../../src/core/random.js';
import { copyExport } from '../../src/models/hub/files/copy.js';
import { findExport } from '../../src/models/hub/files/find-export.js';
import { withAsking } from '../../src/models/hub/open.js';
import { GraphBuilder } from '../../src/onnx/builder.js';
import { floats } from '../../src/onnx/graph.js';
import { readBase } from '../../src/policy/base.js';
import { firstAdapters, merged } from '../../src/policy/network/adapters.js';
import { anatomyOf } from '../../src/policy/network/anatomy.js';
import { Policy, type Sample } from '../../src/policy/policy.js';
import { exported } from '../models/hub/exports.js';
import { scratchFolder } from '../support/scratch-folder.js';

const TEMPERATURE = 0.5;
const taskOf = (prompt: string) => ({ id: '', place: '', prompt, tests: [], solutions: [] });
/** Of different lengths, so that their rows are padded. */
const TASKS = ['def f():', 'def read(path, mode):\n    """Reads it all."""', 'x'].map(taskOf);

async function opened(file: string) {
  const base = await readBase(exported(file), 1);
  const policy = await Policy.open(base, { rank: 2, temperature: TEMPERATURE, threads: 1 });
  onTestFinished(() => policy.close());
  const random = new Random(1);
  const adapters = firstAdapters(base.anatomy.adapted, 2, 0);
  for (const { data } of adapters.values()) for (const i of data.keys()) data[i] = 0.3 * random.normal();
  return { base, policy, adapters, random };
}

/** By the unmodified file, one sample at a time and with no cache. */
async function logProbabilities(model: string, samples: readonly Sample[]): Promise<number[]> {
  return withAsking(model, await findExport(model, {}), { threads: 1 }, async ({ asking, sessions }) => {
    const logs: number[] = [];
    for (const { tokens, start } of samples) {
      const choices = tokens.slice(start);
      const { dims, data } = await asking.network.output(tokens.slice(0, start), {
        given: choices.slice(0, -1),
        choices,
      });
      const steps = choices.map((token, step) => {
        const weights = Array.from(data.subarray(step * dims[2]!, (step + 1) * dims[2]!), (logit) =>
          Math.exp(logit / TEMPERATURE),
        );
        return Math.log(weights[token]! / sum(weights));
      });
      logs.push(sum(steps));
    }
    await Promise.all(sessions.map((session) => session.close()));
    return logs;
  });
}

describe('a policy', () => {
  it.each([
    'llama',
    'llama/onnx/model_O2.onnx',
    'llama/onnx/model_genai.onnx',
    'gpt2',
    'gpt2/onnx/model_O2.onnx',
    'qwen2',
  ])('is the same in the sampler, the gradient graph and the merged copy of %s', async (file) => {
    const { base, policy, adapters, random } = await opened(file);
    const groups = await policy.sample(adapters, TASKS, { samples: 6, maxTokens: 5, random });
    expect(groups.map((group) => sum(group.map(({ count }) => count)))).toEqual([6, 6, 6]);
    const samples = groups.flat();

    const trainer = await policy.openTrainer(adapters);
    onTestFinished(() => trainer.close());
    const weighted = samples.map((trace) => ({ trace, weight: random.normal() }));
    const { loss } = await trainer.step(adapters, policy.objective.batches(weighted), 0, 1);
    expect(-loss).toBeCloseTo(sum(weighted.map(({ trace, weight }) => weight * trace.logProbability)), 2);

    const copy = await scratchFolder();
    await copyExport(base.found, {}, merged(base.anatomy.adapted, adapters), copy);
    const expected = samples.map(({ logProbability }): unknown => expect.closeTo(logProbability, 2));
    expect(await logProbabilities(copy, samples)).toEqual(expected);
    expect(await logProbabilities(exported(file), samples)).not.toEqual(expected);
  });

  it('draws each completion as often as its probability says, and lists it once', async () => {
    const { policy, adapters, random } = await opened('llama');
    const samples = 4000;
    const [group = []] = await policy.sample(adapters, [taskOf('def f():')], {
      samples,
      maxTokens: 1,
      random,
    });
    expect(new Set(group.map(({ tokens }) => tokens.join())).size).toBe(group.length);
    for (const { count, logProbability } of group) {
      const expected = samples * Math.exp(logProbability);
      expect(Math.abs(count - expected)).toBeLessThan(5 * Math.sqrt(expected) + 3);
    }
  });

  it('adapts only the top layers, and starts its gradient graph just below them', () => {
    const g = new GraphBuilder();
    const matrix = (name: string) => g.constant(name, floats([4, 4]));
    let x = g.op('Gather', [matrix('embeddings'), g.input('input_ids', 'int64', ['batch', 'length'])]);
    const caches = range(3).flatMap((layer) => {
      const inner = g.matMul(g.op('Relu', [x]), matrix(`in ${layer}`));
      x = g.named(`after ${layer}`, g.add(x, g.matMul(inner, matrix(`out ${layer}`))));
      return ['key', 'value'].map((part) =>
        g.input(`past_key_values.${layer}.${part}`, 'float32', ['batch', 1, 'past', 4]),
      );
    });
    const graph = g.build([g.named('logits', g.matMul(x, matrix('head'))), ...caches]);
    const found = (layers: number) => {
      const { adapted, waist } = anatomyOf(graph, layers);
      return [adapted.map(({ node }) => node.inputs[1]), waist];
    };
    expect(found(1)).toEqual([['in 2', 'out 2'], ['after 1']]);
    expect(found(2)).toEqual([['in 1', 'out 1', 'in 2', 'out 2'], ['after 0']]);
    expect(found(9)).toEqual(found(3));
  });

  it.each([
    ['gpt2/onnx/model_quantized.onnx', 'is quantised'],
    ['qwen2/onnx/model_q4.onnx', 'is quantised'],
    ['llama/onnx/model_dynamo.onnx', 'keeps no keys and values'],
    ['roberta', 'keeps no keys and values'],
    ['t5', 'has an encoder'],
  ])('refuses %s, and says how to export one that will do', async (file, cause) => {
    await expect(readBase(exported(file), 1)).rejects.toThrow(
      new RegExp(`${cause}.*text-generation-with-past`),
    );
  });
});
