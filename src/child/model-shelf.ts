import type { MessageConnection } from 'vscode-jsonrpc/node';
import { LANGUAGES } from '../languages/index.js';
import { loadModel, type Model, type ModelOptions } from '../models/index.js';
import { COMMAND_PREFIX, isRemote } from '../models/remote/names.js';
import { SAMPLE_PROGRAM } from '../models/sample.js';
import { DOWNLOADING, idOfModel, KEY, type ModelChoice, OPENED, type Opened } from '../protocol/engine.js';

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

  /** A command shows that it works only by answering. A URL is not tried, since that may cost money. */
  async check(choice: ModelChoice, signal: AbortSignal): Promise<Opened> {
    const model = await this.get(choice);
    if (choice.name.startsWith(COMMAND_PREFIX)) await model.predict([SAMPLE_PROGRAM], signal);
    return describe(model);
  }

  /** Makes an open model the last to be closed. */
  async favour(choice: ModelChoice): Promise<void> {
    if (this.models.has(idOfModel(choice))) await this.get(choice);
  }

  async releaseCommands(kept: ModelChoice): Promise<null> {
    for (const [id, model] of [...this.models]) {
      if (id === idOfModel(kept) || !(JSON.parse(id) as ModelChoice).name.startsWith(COMMAND_PREFIX))
        continue;
      this.models.delete(id);
      await (await model).close();
    }
    return null;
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
    const model = await loadModel(choice.name, { ...(await this.optionsFor(choice)), quickStart: true });
    await model.warmUp();
    await this.editor.sendNotification(OPENED, { model: choice, opened: describe(model) });
    return model;
  }
}

function describe({ device, languages, labels, gradients, generator }: Model): Opened {
  const read = languages && LANGUAGES.filter(({ id }) => languages.includes(id));
  return {
    device,
    languages: read?.flatMap(({ dialects }) => dialects).flatMap(({ editorIds }) => editorIds),
    labels,
    abilities: { hasGradients: gradients !== undefined, hasGenerator: generator !== undefined },
  };
}
