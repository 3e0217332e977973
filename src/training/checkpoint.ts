// A checkpoint is one ONNX file, so that it is replaced whole or not at all: the model's graph, with the
// optimizer's running means and a JSON record of the run as further constants.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { messageOf, ModelError } from '../core/errors.js';
import { parseJson } from '../core/read-json.js';
import { Design } from '../models/design.js';
import { prepareToRead, type StoredModel } from '../models/folder.js';
import { replaceFile } from '../core/replace-file.js';
import { Vocabulary, VocabularyFile } from '../models/words/vocabulary.js';
import { decodeGraph, encodeGraph } from '../onnx/codec.js';
import { prune } from '../onnx/surgery.js';
import { ARCHITECTURE_NAMES } from './networks/names.js';
import type { State } from './optimizer.js';

const RECORD = 'checkpoint record';

/** What must stay the same for a run to go on. */
const Recipe = z.object({
  /** The digest of the training data. */
  corpus: z.string(),
  architecture: z.enum([...ARCHITECTURE_NAMES, 'classifier', 'generator']),
  seed: z.number(),
  batchSize: z.number(),
  width: z.number(),
  layers: z.number(),
  /** The model whose weights the run started from. */
  from: z.string().optional(),
});
export type Recipe = z.infer<typeof Recipe>;

const RunRecord = z.looseObject({
  /** Version 2 is for the tasks other than summarizing, which version 1 did not state. */
  formatVersion: z.literal([1, 2], 'this release of Misnomer reads versions 1 and 2'),
  recipe: Recipe,
  epochs: z.number(),
  step: z.number().int(),
  vocabulary: VocabularyFile,
});

export interface Checkpoint {
  readonly recipe: Recipe;
  readonly epochs: number;
  /** The number of steps done. */
  readonly step: number;
  /** `state` holds the current weights. */
  readonly model: StoredModel;
  readonly state: State;
}

export const checkpointPath = (folder: string) => join(folder, 'checkpoint.onnx');

export async function writeCheckpoint(
  folder: string,
  { recipe, epochs, step, model, state }: Checkpoint,
): Promise<void> {
  const record: z.infer<typeof RunRecord> = {
    formatVersion: model.task === 'summarize' ? 1 : 2,
    recipe,
    epochs,
    step,
    vocabulary: model.vocabulary.file,
    ...Design.parse(model),
  };
  const data = new TextEncoder().encode(JSON.stringify(record));
  const constants = new Map([...model.graph.constants, ...state]).set(RECORD, {
    type: 'uint8',
    dims: [data.length],
    data,
  });
  await replaceFile(checkpointPath(folder), encodeGraph({ ...model.graph, constants }));
}

export async function readCheckpoint(folder: string): Promise<Checkpoint | undefined> {
  const path = checkpointPath(folder);
  if (!existsSync(path)) return undefined;
  try {
    const graph = decodeGraph(await readFile(path));
    const text = new TextDecoder().decode(graph.constants.get(RECORD)?.data);
    const { recipe, epochs, step, vocabulary, ...rest } = parseJson(RECORD, text, RunRecord);
    const design = Design.parse({ task: 'summarize', ...rest });
    await prepareToRead(design);
    return {
      recipe,
      epochs,
      step,
      model: { ...design, graph: prune(graph), vocabulary: new Vocabulary(vocabulary) },
      state: graph.constants,
    };
  } catch (error) {
    throw new ModelError(`${path}: damaged checkpoint: ${messageOf(error)}`);
  }
}
