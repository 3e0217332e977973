import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError } from '../../core/errors.js';
import { bytesOf } from '../../onnx/graph.js';
import { MANIFEST_FILE } from '../folder.js';
import type { Model } from '../model.js';
import type { ModelOptions } from '../options.js';
import { PORTS } from '../words/ports.js';
import { Generator } from './generator.js';

/** Opens the generator that the options name, or else the one that the model's own folder holds. */
export async function generatorFor(
  { generator, cwd = '.' }: ModelOptions,
  modelFolder?: string,
): Promise<Generator | undefined> {
  if (generator === 'none') return undefined;
  const folder =
    generator === undefined ? modelFolder && join(modelFolder, 'generator') : resolve(cwd, generator);
  if (folder && existsSync(join(folder, MANIFEST_FILE))) return Generator.open(folder);
  if (generator === undefined) return undefined;
  throw new InputError(`${generator}: not a generator; \`misnomer train-generator\` makes one`);
}

export function withGenerator(model: Model, generator?: Generator): Model {
  if (!generator) return model;
  const close = model.close.bind(model);
  // An audit knows a model by its facts, and so will not resume with another generator.
  const digest = hash('sha256', bytesOf(generator.stored.graph.constants.get(PORTS.table)!)).slice(0, 8);
  return Object.assign(model, {
    generator,
    facts: { ...model.facts, Generator: digest },
    close: () => close().finally(() => generator.close()),
  });
}
