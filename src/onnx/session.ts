import type { InferenceSession, Tensor as RuntimeTensor } from 'onnxruntime-node';
import { availableParallelism } from 'node:os';
import type { Provider } from '../core/devices.js';
import { encodeApart } from './encode.js';
import type { ElementType, Graph, Port, Tensor } from './graph.js';
import { toFloats } from './numbers.js';
import { runtimeError } from './runtime-error.js';

export type Feeds = Readonly<Record<string, Tensor>>;

export interface SessionOptions {
  readonly provider?: Provider;
  /** CPU threads for one run; every core by default. */
  readonly threads?: number;
  /** Turn off for a graph that runs once. */
  readonly optimize?: boolean;
  /**
   * Opens a large graph sooner. The runtime plans its memory by comparing every two values whose ranks it knows,
   * which takes seconds for thousands of nodes.
   */
  readonly hideShapes?: boolean;
}

/** The results of one run, by name. */
export class Outputs {
  constructor(private readonly values: InferenceSession.ReturnType) {}

  tensor(name: string): Tensor {
    const { type, dims, data } = this.values[name]!;
    // Where Node has Float16Array, the runtime answers with that.
    const { buffer, byteOffset, length } = data as Uint16Array;
    return {
      type,
      dims,
      data: type === 'float16' ? new Uint16Array(buffer, byteOffset, length) : data,
    } as Tensor;
  }

  floats(name: string): Float32Array {
    return toFloats(this.tensor(name)).data;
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
    /** The runtime reads the weights where they lie, so they must live as long as it does. */
    readonly borrowed: InferenceSession.SessionOptions['externalData'],
  ) {}

  /** The graph's constants are not copied, and must not change while the session is open. */
  static open(graph: Graph, options: SessionOptions = {}): Promise<Session> {
    const { bytes, externalData } = encodeApart(graph, options.hideShapes);
    return Session.start(bytes, options, externalData);
  }

  /** Runs a file as it is. The runtime reads it, and keeps its external data within its folder. */
  static openFile(path: string, options: SessionOptions = {}): Promise<Session> {
    return Session.start(path, options);
  }

  private static async start(
    model: string | Uint8Array,
    options: SessionOptions,
    externalData?: Session['borrowed'],
  ): Promise<Session> {
    const { provider = 'cpu', threads = availableParallelism(), optimize = true } = options;
    try {
      const runtime = await loadRuntime();
      // Failures reach the user once, as errors, and not also as log lines.
      runtime.env.logLevel = 'fatal';
      const session = await runtime.InferenceSession.create(model as Uint8Array, {
        externalData,
        executionProviders: [provider],
        intraOpNumThreads: threads,
        graphOptimizationLevel: optimize ? 'all' : 'disabled',
        logSeverityLevel: 4,
        // Memory patterns are kept per input shape, and ours change with every function.
        enableMemPattern: false,
        extra: {
          session: {
            // A thread that spins between runs would take its core from the search and from other sessions.
            force_spinning_stop: '1',
            use_external_initializer_file_buffers_directly: '1',
            disable_prepacking: optimize ? '0' : '1',
          },
        },
      });
      return new Session(runtime, session, externalData);
    } catch (error) {
      throw runtimeError(error, typeof model === 'string' ? model : undefined);
    }
  }

  get inputs(): Port[] {
    return this.session.inputMetadata.flatMap((input) =>
      input.isTensor ? [{ name: input.name, type: input.type as ElementType, dims: input.shape }] : [],
    );
  }

  get outputNames(): readonly string[] {
    return this.session.outputNames;
  }

  /** Feeds that the graph has no input for are passed over. */
  async run(feeds: Feeds, outputs = this.outputNames): Promise<Outputs> {
    try {
      const inputs = this.session.inputNames.map((name) => {
        if (!feeds[name]) throw new Error(`nothing is given for the input ${name}`);
        const { type, data, dims } = feeds[name];
        return [name, new this.runtime.Tensor(type as RuntimeTensor.Type, data, dims)] as const;
      });
      return new Outputs(await this.session.run(Object.fromEntries(inputs), outputs));
    } catch (error) {
      throw runtimeError(error);
    }
  }

  close(): Promise<void> {
    return this.session.release();
  }
}
