// A model folder: a manifest, a vocabulary and an ONNX graph. docs/models.md describes the format.
import { hash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFile as writeFileAtomic } from 'atomically';
import { z } from 'zod';
import { messageOf, ModelError } from '../core/errors.js';
import { readJson } from '../core/read-json.js';
import { fileError } from '../core/read-source.js';
import { decodeGraph, encodeGraph } from '../onnx/codec.js';
import type { Graph } from '../onnx/graph.js';
import { PORTS } from './summarizer/ports.js';
import { READING_NAMES, READINGS, type ReadingName } from './summarizer/readings.js';
import { Vocabulary, VocabularyFile } from './summarizer/vocabulary.js';

export const MANIFEST_FILE = 'misnomer.json';
const GRAPH_FILE = 'model.onnx';
const VOCABULARY_FILE = 'vocabulary.json';
export const MODEL_FILES = [MANIFEST_FILE, GRAPH_FILE, VOCABULARY_FILE];

export const Limits = z.object({
  maxTokens: z.number().int().positive(),
  maxNameWords: z.number().int().positive(),
});
export type Limits = z.infer<typeof Limits>;

const Manifest = z.object({
  /** Version 2 adds `reading`, which a reader of version 1 would ignore. */
  formatVersion: z.literal([1, 2], 'this release of Misnomer reads versions 1 and 2'),
  task: z.literal('summarize'),
  reading: z.enum(READING_NAMES).default('sequence'),
  ...Limits.shape,
  /** Of the graph file, in which damage would otherwise pass for weights. */
  sha256: z.string(),
});

export interface StoredModel {
  readonly graph: Graph;
  readonly vocabulary: Vocabulary;
  readonly limits: Limits;
  readonly reading: ReadingName;
}

export async function readModelFolder(folder: string): Promise<StoredModel> {
  const graphPath = join(folder, GRAPH_FILE);
  try {
    const { sha256, reading, maxTokens, maxNameWords } = await readJson(
      join(folder, MANIFEST_FILE),
      Manifest,
    );
    const vocabulary = new Vocabulary(await readJson(join(folder, VOCABULARY_FILE), VocabularyFile));
    const bytes = await readFile(graphPath).catch((error: unknown) =>
      Promise.reject(fileError(graphPath, error)),
    );
    if (hash('sha256', bytes) !== sha256)
      throw new Error(`${graphPath}: does not match the checksum in ${MANIFEST_FILE}`);
    const graph = decodeGraph(bytes);
    if (graph.constants.get(PORTS.table)?.dims[0] !== vocabulary.wordCount) {
      throw new Error(`${join(folder, VOCABULARY_FILE)}: does not belong to ${GRAPH_FILE}`);
    }
    await READINGS[reading].prepare?.();
    return { graph, vocabulary, reading, limits: { maxTokens, maxNameWords } };
  } catch (error) {
    throw new ModelError(`damaged model: ${messageOf(error)}`, { cause: error });
  }
}

export async function writeModelFolder(
  folder: string,
  { graph, vocabulary, limits, reading }: StoredModel,
): Promise<void> {
  const bytes = encodeGraph(graph, [
    { name: PORTS.generated, type: 'float32', dims: ['batch', 'steps', vocabulary.file.generable] },
    { name: PORTS.copied, type: 'float32', dims: ['batch', 'steps', 'length'] },
  ]);
  const manifest: z.input<typeof Manifest> = {
    ...(reading === 'sequence' ? { formatVersion: 1 } : { formatVersion: 2, reading }),
    task: 'summarize',
    ...limits,
    sha256: hash('sha256', bytes),
  };
  await mkdir(folder, { recursive: true });
  await writeFileAtomic(join(folder, VOCABULARY_FILE), `${JSON.stringify(vocabulary.file)}\n`);
  await writeFileAtomic(join(folder, GRAPH_FILE), Buffer.from(bytes));
  await writeFileAtomic(join(folder, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`);
}
