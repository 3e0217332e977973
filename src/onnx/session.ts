import type { InferenceSession } from 'onnxruntime-node';
import { availableParallelism } from 'node:os';
import type { Provider } from '../core/devices.js';
import { messageOf, ModelError } from '../core/errors.js';
import { encodeGraph } from './codec.js';
import type { Graph, Tensor } from './graph.js';

export type Feeds = Readonly<Record<string, Tensor>>;

export interface SessionOptions {
  readonly provider?: Provider;
  /** CPU threads for one run; every core by default. */
  readonly threads?: number;
  /** Turn off for a graph that runs once. */
  readonly optimize?: boolean;
}

/** The results of one run, by name. */
export class Outputs {
  constructor(private readonly values: InferenceSession.ReturnType) {}

  tensor(name: string): Tensor {
    const { type, dims, data } = this.values[name]!;
    return { type, dims, data } as Tensor;
  }

  floats(name: string): Float32Array {
    return this.values[name]!.data as Float32Array;
  }
}

async function loadRuntime() {
  // The runtime reads this once, as it loads; otherwise it stores a device id and tries to upload it.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  return (await import('./runtime.js')).runtime;
}

/** A graph that ONNX Runtime has made ready to run. */
export class Session {
  private constructor(
    private readonly runtime: Awaited<ReturnType<typeof loadRuntime>>,
    private readonly session: InferenceSession,
  ) {}

  static async open(graph: Graph, options: SessionOptions = {}): Promise<Session> {
    const { provider = 'cpu', threads = availableParallelism(), optimize = true } = options;
    try {
      const runtime = await loadRuntime();
      // Failures reach the user once, as errors, and not also as log lines.
      runtime.env.logLevel = 'fatal';
      const session = await runtime.InferenceSession.create(encodeGraph(graph), {
        executionProviders: [provider],
        intraOpNumThreads: threads,
        graphOptimizationLevel: optimize ? 'all' : 'disabled',
        logSeverityLevel: 4,
        // Memory patterns are kept per input shape, and ours change with every function.
        enableMemPattern: false,
        // A thread that spins between runs would take its core from the search and from other sessions.
        extra: { session: { force_spinning_stop: '1' } },
      });
      return new Session(runtime, session);
    } catch (error) {
      throw runtimeError(error);
    }
  }

  /** Feeds that the graph has no input for are passed over. */
  async run(feeds: Feeds): Promise<Outputs> {
    try {
      const inputs = this.session.inputNames.map((name) => {
        const { type, data, dims } = feeds[name]!;
        return [name, new this.runtime.Tensor(type, data, dims)] as const;
      });
      return new Outputs(await this.session.run(Object.fromEntries(inputs)));
    } catch (error) {
      throw runtimeError(error);
    }
  }

  close(): Promise<void> {
    return this.session.release();
  }
}

function runtimeError(error: unknown): ModelError {
  return new ModelError(`ONNX Runtime failed: ${messageOf(error).replace(/\s+/g, ' ').trim()}`, {
    cause: error,
  });
}
