// What a run keeps on disk, so that it can be stopped and go on: each study's sample, and one line for each attack.
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../../src/core/replace-file.js';
import type { AttackResult } from '../../src/core/results.js';
import type { SourceFile } from '../../src/core/source.js';
import type { FunctionInfo } from '../../src/languages/index.js';
import type { StudyName } from './studies.js';

export interface Sample {
  /** A bundled model's name, or a folder. */
  readonly model: string;
  /** Of the model, on unseen functions of the language, named right or not. */
  readonly cleanF1: number;
  readonly functions: readonly { file: SourceFile; line: number; offset: number }[];
}

type Attack = Pick<AttackResult, 'before' | 'after' | 'flipped' | 'edits' | 'queries'>;

/** What the tables need of an attack. `index` is the function's place in the sample. */
export function rowOf(
  index: number,
  fn: Pick<FunctionInfo, 'name' | 'isConstructor'>,
  attack: Attack,
  cell = '',
) {
  const { before, after, flipped, edits, queries } = attack;
  return {
    cell,
    index,
    function: fn.name,
    isConstructor: fn.isConstructor,
    before,
    after,
    flipped,
    edits,
    queries,
  };
}

export type Row = ReturnType<typeof rowOf>;

export class StudyStore {
  private readonly folder: string;
  private readonly samplePath: string;

  constructor(out: string, study: StudyName) {
    this.folder = join(out, study);
    this.samplePath = join(this.folder, 'sample.json');
  }

  get hasSample(): boolean {
    return existsSync(this.samplePath);
  }

  readSample(): Sample {
    return JSON.parse(readFileSync(this.samplePath, 'utf8')) as Sample;
  }

  writeSample(sample: Sample): Promise<void> {
    mkdirSync(this.folder, { recursive: true });
    return replaceFile(this.samplePath, JSON.stringify(sample));
  }

  /** Each process has a file of its own, in which a kill can tear only the last line. */
  readRows(): Row[] {
    return readdirSync(this.folder)
      .filter((name) => name.endsWith('.jsonl'))
      .flatMap((name) => readFileSync(join(this.folder, name), 'utf8').split('\n').slice(0, -1))
      .map((line) => JSON.parse(line) as Row)
      .sort((a, b) => a.index - b.index);
  }

  add(row: Row): void {
    appendFileSync(join(this.folder, `${performance.timeOrigin}.jsonl`), `${JSON.stringify(row)}\n`);
  }
}
