import { InputError } from '../../core/errors.js';
import { Session } from '../../onnx/session.js';
import { readText } from '../classifier/text.js';
import { readModelFolder, type StoredGenerator } from '../folder.js';
import type { Proposer } from '../model.js';
import { GENERATOR_PORTS, generatorInputs, type Anchor } from './inputs.js';

/** A small network that has learned from a search which edits move one model. */
export class Generator implements Proposer {
  private constructor(
    readonly stored: StoredGenerator,
    private readonly session: Session,
  ) {}

  static async open(folder: string): Promise<Generator> {
    const stored = await readModelFolder(folder);
    if (stored.task !== 'propose')
      throw new InputError(`${folder}: is a model, not a generator; \`misnomer train-generator\` makes one`);
    // It is too small to gain from a GPU or from threads.
    return new Generator(stored, await Session.open(stored.graph, { threads: 1 }));
  }

  get choices(): readonly string[] {
    return this.stored.choices;
  }

  async propose(source: string, anchors: readonly Anchor[], answer: string): Promise<Float32Array> {
    const tokens = readText(source, this.stored.limits.maxTokens);
    const outputs = await this.session.run(generatorInputs(this.stored, [{ tokens, anchors, answer }]));
    return outputs.floats(GENERATOR_PORTS.logs);
  }

  close(): Promise<void> {
    return this.session.close();
  }
}
