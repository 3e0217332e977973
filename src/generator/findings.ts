// What the search found for each function. Each is appended to a file at once, so that no search is done twice.
import { hash } from 'node:crypto';
import { appendFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { attackSubject } from '../attack/index.js';
import { anchorsOf } from '../attack/proposals.js';
import type { Subject } from '../attack/subject.js';
import { usableSites } from '../attack/usable-sites.js';
import { wordsFor } from '../attack/words.js';
import { KINDS, type Kind } from '../core/kinds.js';
import { rankedBy } from '../core/lists.js';
import { parseJson } from '../core/read-json.js';
import { fileError } from '../core/read-source.js';
import { programOf } from '../languages/index.js';
import type { Model } from '../models/index.js';

const EDITS_KEPT = 4;

const Finding = z.object({
  /** A digest of the function and the search's settings. */
  key: z.string(),
  program: z.object({ language: z.string(), name: z.string(), source: z.string() }),
  answer: z.string(),
  anchors: z.array(
    z.object({
      kind: z.enum(KINDS),
      spans: z.array(z.object({ start: z.number(), end: z.number() })).readonly(),
    }),
  ),
  /** Those that raised the answer's loss most, best first. */
  edits: z.array(z.object({ site: z.number(), choice: z.string() })),
});
export type Finding = z.infer<typeof Finding>;

export interface Teaching {
  readonly budget: number;
  readonly seed: number;
  readonly kinds?: readonly Kind[];
}

export const findingsPath = (folder: string) => join(folder, 'findings.jsonl');

export class Findings {
  private constructor(
    private readonly path: string,
    private readonly known: Map<string, Finding>,
  ) {}

  static async open(folder: string): Promise<Findings> {
    const path = findingsPath(folder);
    // A run that was cut off may have left half a line, which this one ends.
    await append(path, '\n');
    const found = (await readFile(path, 'utf8')).split('\n').flatMap((line) => {
      try {
        return parseJson(path, line, Finding);
      } catch {
        return [];
      }
    });
    return new Findings(path, new Map(found.map((finding) => [finding.key, finding])));
  }

  async of(subject: Subject, model: Model, teaching: Teaching, signal?: AbortSignal): Promise<Finding> {
    const program = programOf(subject.parsed, subject.fn);
    const key = hash('sha256', JSON.stringify([program, teaching]), 'base64url');
    if (this.known.has(key)) return this.known.get(key)!;
    const finding = { key, program, ...(await search(subject, model, { ...teaching, signal })) };
    signal?.throwIfAborted();
    await append(this.path, `${JSON.stringify(finding)}\n`);
    this.known.set(key, finding);
    return finding;
  }
}

const append = (path: string, text: string) =>
  appendFile(path, text).catch((error: unknown) => Promise.reject(fileError(path, error)));

async function search(subject: Subject, model: Model, options: Teaching & { signal?: AbortSignal }) {
  const { words } = wordsFor(subject.parsed.language);
  const sites = usableSites(subject, model, words, options);
  const tried = new Map<string, { site: number; choice: string; loss: number }>();
  const { before } = await attackSubject(subject, model, {
    ...options,
    among: sites,
    keepGoing: true,
    onIteration({ loss }, [move]) {
      const { site, choice } = move!;
      tried.set(`${site} ${choice}`, {
        site,
        choice: sites[site]!.takesWord ? words[choice]! : String(choice),
        loss,
      });
    },
  });
  const edits = rankedBy([...tried.values()], ({ loss }) => loss)
    .filter(({ loss }) => loss > before.loss)
    .slice(0, EDITS_KEPT)
    .map(({ site, choice }) => ({ site, choice }));
  return { answer: before.prediction, anchors: anchorsOf({ ...subject, sites }), edits };
}
