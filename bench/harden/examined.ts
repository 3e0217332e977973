// One model on a corpus's test split. Each result is kept on the disk, so a run can stop and go on.
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { attackSubject, NoSiteError, type AttackOptions } from '../../src/attack/index.js';
import type { Subject } from '../../src/attack/subject.js';
import { isExactMatch, NameScore } from '../../src/core/f1.js';
import { chunks } from '../../src/core/lists.js';
import { Random } from '../../src/core/random.js';
import { replaceFile } from '../../src/core/replace-file.js';
import { parseSnippet } from '../../src/languages/index.js';
import { readModelFolder } from '../../src/models/folder.js';
import { loadModel, type Model } from '../../src/models/index.js';
import { folderOf } from '../../src/models/load.js';
import { encodeGraph } from '../../src/onnx/codec.js';
import { loadSplit, type CorpusFunction } from '../../src/training/corpus/format.js';
import { rowOf, type Row } from '../paper/store.js';

export interface Setting {
  readonly corpus: string;
  readonly out: string;
  readonly functions: number;
}

/** The first `count` functions of the test split, or of one language in it, in a seeded order. */
export async function testFunctions(
  corpus: string,
  count: number,
  language?: string,
): Promise<CorpusFunction[]> {
  const all = await loadSplit(corpus, 'test');
  return new Random(0)
    .shuffled(all.filter((fn) => (language ?? fn.language) === fn.language))
    .slice(0, count);
}

export class Examined {
  private constructor(
    private readonly model: Model,
    private readonly folder: string,
    private readonly functions: readonly CorpusFunction[],
  ) {}

  static async open(name: string, functions: readonly CorpusFunction[], out: string): Promise<Examined> {
    const { graph } = await readModelFolder(folderOf(name, {}));
    const key = digest(hash('sha256', encodeGraph(graph)) + JSON.stringify(functions));
    return new Examined(
      await loadModel(name, { device: 'cpu', threads: 1 }),
      join(out, 'results', key),
      functions,
    );
  }

  /** Each function's name, and what the model says it is. */
  async answers(): Promise<{ name: string; prediction: string }[]> {
    return this.kept('answers', async () => {
      const said = [];
      for (const batch of chunks(this.functions, 1024)) said.push(...(await this.model.predict(batch)));
      return said.map(({ prediction }, i) => ({ name: this.functions[i]!.name, prediction }));
    });
  }

  /** The places of the functions that the model names exactly right. */
  async namedRight(): Promise<number[]> {
    return (await this.answers()).flatMap(({ name, prediction }, i) =>
      isExactMatch(name, prediction) ? i : [],
    );
  }

  /** Attacks the first `count` of those places that have a site. */
  attacks(places: readonly number[], count: number, options: AttackOptions): Promise<Row[]> {
    return this.kept(JSON.stringify([places, count, options]), async () => {
      const rows: Row[] = [];
      for (const index of places) {
        if (rows.length === count) break;
        const fn = this.functions[index]!;
        const subject = await subjectOf(fn);
        if (!subject) continue;
        try {
          const truth = options.keepGoing ? fn.name : undefined;
          rows.push(
            rowOf(index, fn, await attackSubject(subject, this.model, { ...options, truth, seed: index })),
          );
        } catch (error) {
          if (!(error instanceof NoSiteError)) throw error;
        }
      }
      return rows;
    });
  }

  close(): Promise<void> {
    return this.model.close();
  }

  private async kept<Result>(what: string, compute: () => Promise<Result>): Promise<Result> {
    const path = join(this.folder, `${digest(what)}.json`);
    await mkdir(this.folder, { recursive: true });
    if (!existsSync(path)) await replaceFile(path, JSON.stringify(await compute()));
    return JSON.parse(await readFile(path, 'utf8')) as Result;
  }
}

/** F1 and the share exactly right, in per cent. */
export function cleanScores(answers: readonly { name: string; prediction: string }[]) {
  const score = new NameScore();
  for (const { name, prediction } of answers) score.add(name, prediction);
  return { f1: 100 * score.f1, exact: 100 * score.exact };
}

const digest = (text: string) => hash('sha256', text).slice(0, 16);

/** Undefined for the few functions that read otherwise once they are cut from their files. */
async function subjectOf({ path, language, name, source }: CorpusFunction): Promise<Subject | undefined> {
  const { parsed } = await parseSnippet({ path, language, text: source });
  const [fn] = parsed.functions;
  const isSame = fn?.name === name && parsed.text.slice(fn.span.start, fn.span.end) === source;
  return isSame && fn.errorLine === undefined ? { parsed, fn } : undefined;
}
