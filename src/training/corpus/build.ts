import { createHash, hash } from 'node:crypto';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../core/errors.js';
import { Random } from '../../core/random.js';
import { subTokens } from '../../core/words.js';
import { parse, programOf } from '../../languages/index.js';
import { tokenize } from '../../models/summarizer/tokenize.js';
import { requireUnoccupied } from '../unoccupied.js';
import { splitPath, summaryPath, type CorpusFunction, type CorpusSummary } from './format.js';
import { SPLITS, type Project } from './project.js';

export interface CorpusOptions {
  /** Keeps one large project from drowning the others. */
  readonly maxPerProject?: number;
  readonly seed?: number;
  readonly onProject?: (name: string) => void;
}

/** Functions whose words agree this far count as copies, whatever their names, punctuation or endings. */
const COMPARED_TOKENS = 64;

export async function buildCorpus(
  projects: readonly Project[],
  out: string,
  options: CorpusOptions = {},
): Promise<CorpusSummary> {
  const { maxPerProject = 10_000, seed = 0, onProject } = options;
  requireUnoccupied([summaryPath(out), ...SPLITS.map((split) => splitPath(out, split))]);
  await mkdir(out, { recursive: true });

  const summary: CorpusSummary = { formatVersion: 1, digest: '', projects: [], duplicates: 0, skipped: [] };
  const digest = createHash('sha256');
  const seen = new Set<string>();

  async function* linesOf(members: readonly Project[]) {
    for (const project of members) {
      onProject?.(project.name);
      const lines: string[] = [];
      for await (const fn of functionsOf(project, seed, summary.skipped)) {
        const key = fingerprint(fn);
        if (seen.has(key)) summary.duplicates++;
        else lines.push(`${JSON.stringify(fn)}\n`);
        seen.add(key);
        if (lines.length === maxPerProject) break;
      }
      summary.projects.push({
        name: project.name,
        split: project.split,
        licence: project.licence,
        functions: lines.length,
      });
      const text = lines.join('');
      digest.update(text);
      yield text;
    }
  }

  // The files get their names only when all are whole, so a run that fails can simply be repeated.
  const partial = await mkdtemp(join(out, '.partial-'));
  try {
    // Training comes first, so it is the held-out copy of a function that is dropped.
    for (const split of SPLITS) {
      await writeFile(
        splitPath(partial, split),
        linesOf(projects.filter((project) => project.split === split)),
      );
    }
    if (!seen.size)
      throw new InputError(`${projects.map(({ name }) => name).join(', ')}: no functions found`);
    summary.digest = digest.digest('hex');
    await writeFile(summaryPath(partial), JSON.stringify(summary, null, 2));
    for (const split of SPLITS) await rename(splitPath(partial, split), splitPath(out, split));
    await rename(summaryPath(partial), summaryPath(out));
  } finally {
    await rm(partial, { recursive: true });
  }
  return summary;
}

/** Visits files in a random order, so that a project cut short is still sampled from end to end. */
async function* functionsOf(
  project: Project,
  seed: number,
  skipped: string[],
): AsyncGenerator<CorpusFunction> {
  for (const { path, read } of new Random(seed).shuffled(await project.files())) {
    try {
      const parsed = await parse(await read());
      for (const fn of parsed.functions) {
        if (fn.errorLine !== undefined || !subTokens(fn.name).length) continue;
        yield {
          project: project.name,
          path,
          line: fn.line,
          isConstructor: fn.isConstructor,
          ...programOf(parsed, fn),
        };
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped.push(`${project.name}: ${error.message}`);
    }
  }
}

function fingerprint(fn: CorpusFunction): string {
  const words = tokenize(fn, COMPARED_TOKENS).map(({ word }) => word);
  return hash('sha1', words.join(' '), 'base64');
}
