import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import type { Program } from '../../../src/core/source.js';
import { loadModel, type Model, type ModelOptions } from '../../../src/models/index.js';
import { scratchFolder } from '../../support/scratch-folder.js';

/** A tiny model with random weights, or one of its files. */
export const exported = (path: string) =>
  fileURLToPath(new URL(`../../fixtures/exports/${path}`, import.meta.url));

export async function open(name: string, options: ModelOptions = {}): Promise<Model> {
  const model = await loadModel(name, { device: 'cpu', threads: 1, ...options });
  onTestFinished(() => model.close());
  return model;
}

/** The path of a manifest for a fixture. */
export async function manifest(fixture: string, settings: object): Promise<string> {
  const text = JSON.stringify({ formatVersion: 1, model: exported(fixture), ...settings });
  return join(await scratchFolder({ 'model.json': text }), 'model.json');
}

/** A copy of a fixture, with some fields of its config.json changed. */
export async function copyOf(fixture: string, changes: object = {}): Promise<string> {
  const folder = await scratchFolder();
  await cp(exported(fixture), folder, { recursive: true });
  const config = JSON.parse(await readFile(join(folder, 'config.json'), 'utf8')) as object;
  await writeFile(join(folder, 'config.json'), JSON.stringify({ ...config, ...changes }));
  return folder;
}

export const python = (source: string): Program => ({ language: 'python', name: 'f', source });

export const SOURCE = `def f(path):
    # Reads it all.
    text = open(path).read()
    return text`;

export const REVIEW = { prompt: '{code}\nSafe?', labels: ['yes', 'no'] };
