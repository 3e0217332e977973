import { createHash, hash } from 'node:crypto';
import { InputError } from '../../core/errors.js';
import { Random } from '../../core/random.js';
import { subTokens } from '../../core/words.js';
import { parse, programOf } from '../../languages/index.js';
import { tokenize } from '../../models/words/tokenize.js';
import { writeCorpus } from './destination.js';
import type { CorpusFunction, CorpusSummary } from './format.js';
import type { Project, Split } from './project.js';

export interface CorpusOptions {
  /** Keeps one large project from drowning the others. */
  readonly maxPerProject?: number;
  readonly seed?: number;
  /** Aborting rejects, and leaves nothing but the packages that were fetched whole. */
  readonly signal?: AbortSignal;
  readonly onFetch?: (name: string) => void;
  readonly onProject?: (name: string) => void;
}

/** Functions whose words agree this far count as copies, whatever their names, punctuation or endings. */
const COMPARED_TOKENS = 64;

export function buildCorpus(
  projects: readonly Project[],
  out: string,
  options: CorpusOptions = {},
): Promise<CorpusSummary> {
  const { maxPerProject = 10_000, seed = 0, signal, onFetch, onProject } = options;
  const summary: CorpusSummary = { formatVersion: 1, digest: '', projects: [], duplicates: 0, skipped: [] };
  const digest = createHash('sha256');
  const seen = new Set<string>();

  async function fetchAll(): Promise<void> {
    for (const project of projects.filter((one) => one.fetch)) {
      onFetch?.(project.name);
      await project.fetch!(signal);
    }
  }

  async function* linesOf(split: Split) {
    // A wrong name at the end of a list must not wait until the rest has been parsed.
    if (split === 'train') await fetchAll();
    for (const project of projects.filter((one) => one.split === split)) {
      onProject?.(project.name);
      const lines: string[] = [];
      for await (const fn of functionsOf(project, seed, summary.skipped)) {
        signal?.throwIfAborted();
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

  // Training comes first, so it is the held-out copy of a function that is dropped.
  return writeCorpus(out, linesOf, () => {
    if (!seen.size)
      throw new InputError(`${projects.map(({ name }) => name).join(', ')}: no functions found`);
    return { ...summary, digest: digest.digest('hex') };
  });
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
