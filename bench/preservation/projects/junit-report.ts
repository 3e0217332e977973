import { execa } from 'execa';
import { XMLParser } from 'fast-xml-parser';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import type { Results } from './project.js';

const MILLISECONDS = 10 * 60_000;

const TestCase = z.object({
  classname: z.string(),
  name: z.string(),
  failure: z.unknown().optional(),
  error: z.unknown().optional(),
  skipped: z.unknown().optional(),
});
const Suites = z.object({ testsuite: z.array(z.object({ testcase: z.array(TestCase).default([]) })) });
const Report = z.union([Suites, z.object({ testsuites: Suites }).transform(({ testsuites }) => testsuites)]);

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '',
  processEntities: false,
  isArray: (tag) => tag === 'testsuite' || tag === 'testcase',
});

/** Runs a test runner in `folder`, and reads the JUnit XML report that it leaves there. */
export async function runTests(
  [command, ...args]: readonly [string, ...string[]],
  folder: string,
  reportName: string,
  env: Record<string, string> = {},
): Promise<Results> {
  const run = await execa(command, args, { cwd: folder, env, reject: false, timeout: MILLISECONDS });
  const report = join(folder, reportName);
  if (!existsSync(report)) return new Map([[command, run.message ?? 'left no report']]);

  const results: Results = new Map();
  const { testsuite } = Report.parse(parser.parse(await readFile(report)));
  for (const { classname, name, failure, error, skipped } of testsuite.flatMap(({ testcase }) => testcase)) {
    if (skipped !== undefined) continue;
    const fault = failure ?? error;
    addResult(results, `${classname} ${name}`, fault === undefined ? undefined : JSON.stringify(fault));
  }
  return results;
}

/** Numbers a name that is taken, so that one result cannot hide another. */
export function addResult(results: Results, name: string, error: string | undefined): void {
  let unique = name;
  for (let n = 2; results.has(unique); n++) unique = `${name} (${n})`;
  results.set(unique, error);
}
