import { loadModel, type Model } from '../models/index.js';
import type { ModelChoice } from '../protocol/engine.js';

/** Bounds the process's memory, and lets the user go to and fro between two models. */
const MODELS_KEPT = 2;

/** Keeps the models that were used last open and warm. */
export class ModelShelf {
  /** The least recently used comes first. */
  private readonly models = new Map<string, Promise<Model>>();

  get(choice: ModelChoice): Promise<Model> {
    const id = JSON.stringify(choice);
    const model = this.models.get(id) ?? open(choice);
    this.models.delete(id);
    this.models.set(id, model);
    model.catch(() => this.models.delete(id));
    return model;
  }

  /** Only for when no job is running. */
  trim(): void {
    for (const [id, model] of [...this.models].slice(0, -MODELS_KEPT)) {
      this.models.delete(id);
      model.then((opened) => opened.close()).catch(console.error);
    }
  }
}

async function open({ name, ...options }: ModelChoice): Promise<Model> {
  const model = await loadModel(name, options);
  await model.warmUp();
  return model;
}
