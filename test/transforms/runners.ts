// Runs many small programs of one language, in as few processes as their independence allows.
import { execa } from 'execa';
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import type { SourceFile } from '../../src/core/source.js';

/** Runs the programs at these paths, and leaves what each printed, or its errors, in `<path>.out`. */
type Runner = (paths: string[]) => Promise<unknown>;

const driver = (name: string) => join(import.meta.dirname, 'drivers', name);

const RUNNERS: Record<string, Runner> = {
  python: (paths) => execa('python3', [driver('run_all.py'), ...paths]),
  java: (paths) =>
    execa('java', ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', driver('RunAll.java'), ...paths]),
  javascript: (paths) => execa('node', [driver('run-all.mjs'), ...paths]),
  typescript: compileAndRun,
};

/** What each program prints. For one that does not compile or that throws, the error. */
export async function outputsOf(language: string, programs: readonly SourceFile[]): Promise<string[]> {
  const scratch = await mkdtemp(join(tmpdir(), 'misnomer-run-'));
  try {
    const paths = programs.map(({ path }, index) => join(scratch, String(index), path));
    for (const [index, path] of paths.entries()) {
      await mkdir(dirname(path));
      await writeFile(path, programs[index]!.text);
    }
    await RUNNERS[language]!(paths);
    return await Promise.all(paths.map((path) => readFile(`${path}.out`, 'utf8')));
  } finally {
    await rm(scratch, { recursive: true });
  }
}

const STRICTEST: ts.CompilerOptions = {
  strict: true,
  noUnusedLocals: true,
  noUnusedParameters: true,
  noImplicitReturns: true,
  allowUnreachableCode: false,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ES2022,
  moduleDetection: ts.ModuleDetectionKind.Force,
  jsx: ts.JsxEmit.React,
  types: [],
  skipLibCheck: true,
};

async function compileAndRun(paths: string[]): Promise<void> {
  const program = ts.createProgram(paths, STRICTEST);
  const scripts: string[] = [];
  for (const path of paths) {
    const file = program.getSourceFile(path)!;
    const errors = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
    let script = '';
    program.emit(file, (_name, text) => (script = text));
    const messages = errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '));
    await writeFile(
      `${path}.mjs`,
      errors.length > 0 ? `throw ${JSON.stringify(messages.join('\n'))};` : script,
    );
    scripts.push(`${path}.mjs`);
  }
  await RUNNERS.javascript!(scripts);
  for (const path of paths) await rename(`${path}.mjs.out`, `${path}.out`);
}
