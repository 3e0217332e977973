import type { InferenceSession, Tensor as RuntimeTensor } from 'onnxruntime-node';
import { availableParallelism } from 'node:os';
import type { Provider } from '../core/devices.js';
import { encodeApart, type Apart } from './encode.js';
import type { ElementType, Graph, Port, Tensor } from './graph.js';
import { toFloats } from './numbers.js';
import type { OnnxFile } from './onnx-file.js';
import { runtimeError } from './runtime-error.js';

export type Feeds = Readonly<Record<string, Tensor>>;

export interface SessionOptions {
  readonly provider?: Provider;
  /** CPU threads for one run; every core by default. */
  readonly threads?: number;
  /** Turn off for a graph that runs seldom. */
  readonly optimize?: boolean;
  /**
   * Opens a large graph sooner. The runtime plans its memory by comparing every two values whose ranks it knows,
   * which takes seconds for thousands of nodes.
   */
  readonly hideShapes?: boolean;
  /** Whether the runtime copies the weights into its own layout once, and not in every run. As `optimize` by default. */
  readonly prepack?: boolean;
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
    return Session.start(encodeApart(graph, options.hideShapes), options);
  }

  /** Runs a file as it is. The runtime reads it, and keeps its external data within its folder. */
  static openFile(path: string, options: SessionOptions = {}): Promise<Session> {
    return Session.start(undefined, options, path);
  }

  /** The same, with no copy of the weights where that can be helped. Each run then takes a little longer. */
  static openShared(file: OnnxFile, options: SessionOptions = {}): Promise<Session> {
    // The kernels for narrow weights are far slower without their copy.
    if (file.holdsNarrowWeights) return Session.openFile(file.path, options);
    // Data in other files is mapped by the runtime, and so shared already.
    return Session.start(file.isWhole ? file.share() : undefined, { ...options, prepack: false }, file.path);
  }

  /** From memory, or else from `path`, which errors name. */
  private static async start(
    model: Apart | undefined,
    options: SessionOptions,
    path?: string,
  ): Promise<Session> {
    const {
      provider = 'cpu',
      threads = availableParallelism(),
      optimize = true,
      prepack = optimize,
    } = options;
    const externalData = model?.externalData;
    try {
      const runtime = await loadRuntime();
      // Failures reach the user once, as errors, and not also as log lines.
      runtime.env.logLevel = 'fatal';
      const session = await runtime.InferenceSession.create((model?.bytes ?? path) as Uint8Array, {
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
            disable_prepacking: prepack ? '0' : '1',
          },
        },
      });
      return new Session(runtime, session, externalData);
    } catch (error) {
      throw runtimeError(error, path);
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
