// The public data sets of solutions with tests, and how a record of each becomes a program.
import { join } from 'node:path';
import * as z from 'zod';
import { parseJson } from '../../../src/core/read-json.js';
import { readSource } from '../../../src/core/read-source.js';
import type { LanguageId } from '../runners/runner.js';

/** `code + tests` is a program that fails if the solution is wrong. */
export interface Solution {
  readonly id: string;
  readonly code: string;
  readonly tests: string;
}

export interface SolutionSet {
  readonly name: string;
  readonly language: LanguageId;
  /** A file of JSON lines in the data folder. */
  readonly file: string;
  readonly record: z.ZodType<Solution | undefined>;
  /** Whether a solution that fails untouched is the data's fault, and not the runner's. */
  readonly hasWrongSolutions?: true;
}

const task = (callTests: (entryPoint: string) => string = () => '') =>
  z
    .object({
      task_id: z.string(),
      prompt: z.string(),
      canonical_solution: z.string().nullish(),
      test: z.string(),
      entry_point: z.string(),
    })
    .transform(({ task_id: id, prompt, canonical_solution: body, test, entry_point }) =>
      body ? { id, code: prompt + body, tests: `\n${test}\n${callTests(entry_point)}` } : undefined,
    );

const cruxeval = z
  .object({ id: z.string(), code: z.string(), input: z.string(), output: z.string() })
  .transform(({ id, code, input, output }) => ({ id, code, tests: `\nassert f(${input}) == ${output}` }));

function humanEval(language: LanguageId, folder: string): SolutionSet {
  const file = `humanevalpack/${folder}/humanevalpack.jsonl`;
  return { name: `humanevalpack-${language}`, language, file, record: task() };
}

function mbxp(language: LanguageId, release: string, record = task()): SolutionSet {
  return {
    name: `mbxp-${language}`,
    language,
    file: `mbxp/${release}.jsonl`,
    record,
    hasWrongSolutions: true,
  };
}

export const SETS: readonly SolutionSet[] = [
  humanEval('python', 'python'),
  humanEval('java', 'java'),
  humanEval('javascript', 'js'),
  { name: 'cruxeval', language: 'python', file: 'cruxeval/cruxeval.jsonl', record: cruxeval },
  mbxp(
    'python',
    'mbpp_release_v1',
    task((entryPoint) => `check(${entryPoint})`),
  ),
  mbxp('java', 'mbjp_release_v1.2'),
  mbxp('javascript', 'mbjsp_release_v1.2'),
  mbxp('typescript', 'mbtsp_release_v1.2'),
];

export async function readSolutions({ file, record }: SolutionSet, dataFolder: string): Promise<Solution[]> {
  const { path, text } = await readSource(join(dataFolder, file));
  return text
    .trimEnd()
    .split('\n')
    .flatMap((line, index) => parseJson(`${path}:${index + 1}`, line, record) ?? []);
}
