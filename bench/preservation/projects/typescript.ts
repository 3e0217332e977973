import { globby } from 'globby';
import { join, relative } from 'node:path';
import ts from 'typescript';
import { readArchive } from '../../../src/training/corpus/archive.js';
import { fetchPackage } from '../../../src/training/corpus/fetch.js';
import { writeFiles } from '../out-folder.js';
import { addResult, runTests } from './junit-report.js';
import type { Results, Suite } from './project.js';

const STRICT: ts.CompilerOptions = {
  strict: true,
  noUnusedLocals: true,
  noUnusedParameters: true,
  noImplicitReturns: true,
  allowUnreachableCode: false,
  skipLibCheck: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.Preserve,
  types: [],
};

interface TypeScriptLibrary {
  readonly name: string;
  readonly version: string;
}

/** An npm package that ships `src` with its Vitest tests. A test that imports the package gets `src`. */
export function typeScriptSuite({ name, version }: TypeScriptLibrary): Suite {
  const isSource = (path: string) => /^src\/.*\.ts$/.test(path) && !/\/(tests|benchmarks)\//.test(path);
  return {
    files: async () =>
      readArchive(await fetchPackage({ registry: 'npm', name, version }), (path) => path.startsWith('src/')),
    isSource,
    async run(folder) {
      const test = {
        alias: { [name]: join(folder, 'src') },
        isolate: false,
        setupFiles: 'reset.js',
        maxWorkers: 1,
        testTimeout: 60_000,
      };
      await writeFiles(folder, [
        ['vitest.config.mjs', `export default ${JSON.stringify({ test })};`],
        // Fresh modules keep the test files apart, for much less than a process each.
        ['reset.js', "import { vi } from 'vitest'; vi.resetModules();"],
      ]);
      const vitest = ['npx', 'vitest', 'run', `--root=${folder}`] as const;
      const results = await runTests(
        [...vitest, '--reporter=junit', '--outputFile=report.xml'],
        folder,
        'report.xml',
      );
      addTypeErrors(results, (await globby('**', { cwd: folder })).filter(isSource), folder);
      return results;
    },
  };
}

/** An error is named without its line or its words, which an edit may change. */
function addTypeErrors(results: Results, sources: readonly string[], folder: string): void {
  const program = ts.createProgram(
    sources.map((path) => join(folder, path)),
    STRICT,
  );
  for (const { file, start = 0, code, messageText } of ts.getPreEmitDiagnostics(program)) {
    const line = (file?.getLineAndCharacterOfPosition(start).line ?? 0) + 1;
    const message = `line ${line}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
    addResult(results, `tsc ${relative(folder, file?.fileName ?? folder)} TS${code}`, message);
  }
}
