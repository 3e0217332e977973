import { isDeepStrictEqual } from 'node:util';
import { loadModel, type Model } from '../models/index.js';
import type { ModelChoice } from '../protocol/engine.js';

/** Keeps the last model loaded and warm. It holds only one, which bounds the process's memory. */
export class ModelSlot {
  private held?: { choice: ModelChoice; model: Model };

  async get(choice: ModelChoice): Promise<Model> {
    if (this.held && isDeepStrictEqual(this.held.choice, choice)) return this.held.model;

    const model = await loadModel(choice.name, { device: choice.device });
    const previous = this.held?.model;
    this.held = { choice, model };
    await previous?.close();
    await model.warmUp();
    return model;
  }
}
