// Long benchmarks keep their results so that they can resume. Results of other code must not pass for this code's.
import { Option } from '@commander-js/extra-typings';
import { globby } from 'globby';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { assetPath } from '../src/assets.js';

const MAKERS = [
  'src/{attack,audit,core,harden,languages,models,onnx,search,training,transforms}/**',
  'bench/{functions.ts,{paper,harden}/**}',
  'models/*/*.{onnx,json}',
  'package-lock.json',
];

export const staleOption = new Option('--keep-stale', 'go on with results that other code or models made');

/** Ends the process if `folder` holds results of other code or models. */
export async function requireFresh(folder: string, keepStale = false): Promise<void> {
  const hash = createHash('sha256');
  for (const path of (await globby(MAKERS, { cwd: assetPath() })).sort())
    hash.update(await readFile(assetPath(path)));
  const [digest, stamp] = [hash.digest('hex'), join(folder, 'code.sha256')];
  await mkdir(folder, { recursive: true });
  if (!(await readdir(folder)).length) return writeFile(stamp, digest);
  if (keepStale || (existsSync(stamp) && (await readFile(stamp, 'utf8')) === digest)) return;
  console.error(`${folder}: other code or models made its results; delete it, or pass --keep-stale`);
  process.exit(2);
}
