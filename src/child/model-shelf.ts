import type { MessageConnection } from 'vscode-jsonrpc/node';
import { loadModel, type Model, type ModelOptions } from '../models/index.js';
import { isRemote } from '../models/remote/names.js';
import { DOWNLOADING, idOfModel, KEY, type ModelChoice, OPENED } from '../protocol/engine.js';

/** Bounds the process's memory, and lets the user go to and fro between two models. */
const MODELS_KEPT = 2;

/** Keeps the models that were used last open and warm. */
export class ModelShelf {
  /** The least recently used comes first. */
  private readonly models = new Map<string, Promise<Model>>();

  constructor(private readonly editor: MessageConnection) {}

  get(choice: ModelChoice): Promise<Model> {
    const id = idOfModel(choice);
    const model = this.models.get(id) ?? this.open(choice);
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

  async optionsFor({ name, ...options }: ModelChoice): Promise<ModelOptions> {
    return {
      ...options,
      apiKey: (isRemote(name) && (await this.editor.sendRequest(KEY, { name }))) || undefined,
      onDownload: (path, bytes) => void this.editor.sendNotification(DOWNLOADING, { path, bytes }),
    };
  }

  private async open(choice: ModelChoice): Promise<Model> {
    const model = await loadModel(choice.name, await this.optionsFor(choice));
    await model.warmUp();
    await this.editor.sendNotification(OPENED, { model: choice, device: model.device });
    return model;
  }
}
