// Draws real functions, in their real files, from projects that the bundled models never trained on.
import { InputError } from '../src/core/errors.js';
import { isExactMatch } from '../src/core/f1.js';
import { chunks } from '../src/core/lists.js';
import { Random } from '../src/core/random.js';
import type { SourceFile } from '../src/core/source.js';
import {
  languageOfPath,
  parse,
  programOf,
  type FunctionInfo,
  type ParsedFile,
} from '../src/languages/index.js';
import type { Model } from '../src/models/index.js';
import { packageProjects } from '../src/training/corpus/packages.js';
import { findSites, type SiteOptions } from '../src/transforms/index.js';

export interface Drawn {
  readonly file: SourceFile;
  readonly parsed: ParsedFile;
  readonly fn: FunctionInfo;
}

export interface Draw extends SiteOptions {
  readonly split: 'validation' | 'test';
  readonly language: string;
  readonly count: number;
  /** Keeps only the functions that this model names exactly right. */
  readonly namedRightBy?: Model;
  /** Keeps only those that this model does not. */
  readonly namedWronglyBy?: Model;
}

/** A seeded, uniform sample of the functions that have a site. */
export async function drawFunctions(draw: Draw, from?: readonly Drawn[]): Promise<Drawn[]> {
  const judge = draw.namedRightBy ?? draw.namedWronglyBy;
  const drawn: Drawn[] = [];
  for (const batch of chunks(from ?? (await shuffledFunctions(draw)), 128)) {
    const said = await judge?.predict(batch.map(({ parsed, fn }) => programOf(parsed, fn)));
    const eligible = batch.filter(
      ({ fn }, i) => !said || isExactMatch(fn.name, said[i]!.prediction) === Boolean(draw.namedRightBy),
    );
    drawn.push(...eligible.filter(({ parsed, fn }) => findSites(parsed, fn, draw).sites.length));
    if (drawn.length >= draw.count) break;
  }
  return drawn.slice(0, draw.count);
}

/** Every function of a split, in a seeded order. Several draws can share it. */
export async function shuffledFunctions({
  split,
  language,
}: Pick<Draw, 'split' | 'language'>): Promise<Drawn[]> {
  const all: Drawn[] = [];
  for (const project of await packageProjects()) {
    if (project.split !== split || !project.languages.includes(language)) continue;
    for (const { path, read } of await project.files()) {
      if (languageOfPath(path)?.id !== language) continue;
      try {
        const file = await read();
        const parsed = await parse(file);
        all.push(
          ...parsed.functions.filter((fn) => fn.errorLine === undefined).map((fn) => ({ file, parsed, fn })),
        );
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }
  }
  return new Random(0).shuffled(all);
}
