// A model folder: a manifest, a vocabulary and an ONNX graph. docs/formats.md describes the format.
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { InputError, messageOf, ModelError } from '../core/errors.js';
import { readJson } from '../core/read-json.js';
import { fileError } from '../core/read-source.js';
import { decodeGraph, encodeGraph } from '../onnx/codec.js';
import type { Graph, Port } from '../onnx/graph.js';
import { CLASSIFIER_PORTS } from './classifier/ports.js';
import { Design } from './design.js';
import { GENERATOR_PORTS } from './generator/inputs.js';
import { replaceFile } from '../core/replace-file.js';
import { PORTS } from './words/ports.js';
import { READINGS } from './summarizer/readings.js';
import { Vocabulary, VocabularyFile } from './words/vocabulary.js';

export const MANIFEST_FILE = 'misnomer.json';
const GRAPH_FILE = 'model.onnx';
const VOCABULARY_FILE = 'vocabulary.json';
export const MODEL_FILES = [MANIFEST_FILE, GRAPH_FILE, VOCABULARY_FILE];

export type StoredModel = Design & { readonly graph: Graph; readonly vocabulary: Vocabulary };
export type StoredSummarizer = Extract<StoredModel, { task: 'summarize' }>;
export type StoredClassifier = Extract<StoredModel, { task: 'classify' }>;
export type StoredGenerator = Extract<StoredModel, { task: 'propose' }>;
/** A model of code, as opposed to a generator of edits. */
export type StoredJudge = StoredSummarizer | StoredClassifier;
export type Limits = StoredSummarizer['limits'];

const Header = z.object({
  /** Version 2 adds `reading`, which a reader of version 1 would ignore, and version 3 the other tasks. */
  formatVersion: z.literal([1, 2, 3], 'this release of Misnomer reads versions 1 to 3'),
  /** Of the graph file, in which damage would otherwise pass for weights. */
  sha256: z.string(),
  /** While the graph file is being replaced, the checksum of the new one. */
  nextSha256: z.string().optional(),
});

/** The file has the limits among its other fields. */
const Manifest = z.preprocess(
  (fields: object) => ({ ...fields, limits: fields }),
  z.intersection(Header, Design),
);

export async function readModelFolder(folder: string): Promise<StoredModel> {
  const graphPath = join(folder, GRAPH_FILE);
  try {
    const manifest = await readJson(join(folder, MANIFEST_FILE), Manifest);
    const words = await readJson(join(folder, VOCABULARY_FILE), VocabularyFile);
    const bytes = await readFile(graphPath).catch((error: unknown) =>
      Promise.reject(fileError(graphPath, error)),
    );
    if (![manifest.sha256, manifest.nextSha256].includes(hash('sha256', bytes)))
      throw new Error(`${graphPath}: does not match the checksum in ${MANIFEST_FILE}`);
    const [graph, vocabulary] = [decodeGraph(bytes), new Vocabulary(words)];
    if (graph.constants.get(PORTS.table)?.dims[0] !== vocabulary.wordCount) {
      throw new Error(`${join(folder, VOCABULARY_FILE)}: does not belong to ${GRAPH_FILE}`);
    }
    const design = Design.parse(manifest);
    await prepareToRead(design);
    return { ...design, graph, vocabulary };
  } catch (error) {
    throw new ModelError(`damaged model: ${messageOf(error)}`, { cause: error });
  }
}

export async function readJudge(folder: string): Promise<StoredJudge> {
  const stored = await readModelFolder(folder);
  if (stored.task === 'propose')
    throw new InputError(`${folder}: is a generator of edits; name it with --generator`);
  return stored;
}

export async function readSummarizer(folder: string): Promise<StoredSummarizer> {
  const stored = await readModelFolder(folder);
  if (stored.task !== 'summarize') throw new InputError(`${folder}: is not a summarizer`);
  return stored;
}

export async function prepareToRead(design: Design): Promise<void> {
  if (design.task === 'summarize') await READINGS[design.reading].prepare?.();
}

/** Wherever it is cut off, a folder that held the same model with other weights still holds a whole one. */
export async function writeModelFolder(folder: string, stored: StoredModel): Promise<void> {
  const bytes = encodeGraph(stored.graph, outputsOf(stored));
  const sha256 = hash('sha256', bytes);
  const [graphPath, manifestPath] = [join(folder, GRAPH_FILE), join(folder, MANIFEST_FILE)];
  const writeManifest = (checksums: object) =>
    replaceFile(manifestPath, `${JSON.stringify({ ...manifestOf(stored), ...checksums }, null, 2)}\n`);

  await mkdir(folder, { recursive: true }).catch((error: unknown) =>
    Promise.reject(fileError(folder, error)),
  );
  await replaceFile(join(folder, VOCABULARY_FILE), `${JSON.stringify(stored.vocabulary.file)}\n`);
  if (existsSync(graphPath))
    await writeManifest({ sha256: hash('sha256', await readFile(graphPath)), nextSha256: sha256 });
  await replaceFile(graphPath, bytes);
  await writeManifest({ sha256 });
}

/** In the lowest version that can hold it, so that older releases read all that they can. */
function manifestOf(stored: StoredModel): object {
  const { limits, ...design } = Design.parse(stored);
  if (design.task !== 'summarize') return { formatVersion: 3, ...design, ...limits };
  const { task, reading } = design;
  return {
    ...(reading === 'sequence' ? { formatVersion: 1 } : { formatVersion: 2, reading }),
    task,
    ...limits,
  };
}

function outputsOf(stored: StoredModel): Port[] {
  const output = (name: string, ...dims: Port['dims']): Port => ({
    name,
    type: 'float32',
    dims: ['batch', ...dims],
  });
  if (stored.task === 'propose') return [output(GENERATOR_PORTS.logs, 'sites', stored.choices.length)];
  if (stored.task === 'classify') return [output(CLASSIFIER_PORTS.logs, stored.labels.length)];
  return [
    output(PORTS.generated, 'steps', stored.vocabulary.file.generable),
    output(PORTS.copied, 'steps', 'length'),
  ];
}
