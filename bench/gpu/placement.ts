// Which operators a GPU provider leaves to the CPU, read from the runtime's own profile.
import type { InferenceSession } from 'onnxruntime-node';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

interface ProfileEvent {
  args?: { op_name?: string; provider?: string };
}

/** These work on sizes and positions, which the host knows and the device does not. */
const INDEX_OPERATORS = ['Shape', 'Range', 'Reshape', 'Unsqueeze', 'Concat', 'Gather', 'Slice', 'Cast'];

/**
 * The operators that ran on the CPU in the sessions that `use` opens and runs. A download counts as one, so an
 * operator that is excused as index arithmetic still shows if it was given the model's data.
 */
export async function operatorsOffTheDevice(use: () => Promise<unknown>): Promise<string[]> {
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const factory = (await import('../../src/onnx/runtime.js')).runtime.InferenceSession;
  const create = factory.create.bind(factory);
  const folder = await mkdtemp(join(tmpdir(), 'misnomer-profile-'));
  const profiled: InferenceSession[] = [];
  factory.create = (async (model: Uint8Array, options: InferenceSession.SessionOptions) => {
    // The differentiator's probe runs once, unoptimised, on the CPU.
    if (options.graphOptimizationLevel === 'disabled') return create(model, options);
    const profileFilePrefix = join(folder, `${profiled.length}`);
    profiled.push(await create(model, { ...options, enableProfiling: true, profileFilePrefix }));
    return profiled.at(-1)!;
  }) as typeof create;
  try {
    await use();
    for (const session of profiled) session.endProfiling();
    const profiles = await Promise.all(
      (await readdir(folder)).map((name) => readFile(join(folder, name), 'utf8')),
    );
    const operators = profiles
      .flatMap((text) => JSON.parse(text) as ProfileEvent[])
      .flatMap(({ args: { op_name: op = '', provider } = {} }) =>
        op === 'MemcpyToHost' || (provider === 'CPUExecutionProvider' && !INDEX_OPERATORS.includes(op))
          ? op
          : [],
      );
    return [...new Set(operators)].sort();
  } finally {
    factory.create = create;
    await rm(folder, { recursive: true });
  }
}
