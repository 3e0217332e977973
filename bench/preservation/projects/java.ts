import { execa } from 'execa';
import { globby } from 'globby';
import { delimiter } from 'node:path';
import { cachePath } from '../../../src/core/cache.js';
import { readArchive } from '../../../src/training/corpus/archive.js';
import { fetchPackage } from '../../../src/training/corpus/fetch.js';
import { runTests } from './junit-report.js';
import type { Suite } from './project.js';

const LAUNCHER = 'org.junit.platform:junit-platform-console-standalone:1.9.3';

interface JavaLibrary {
  readonly name: string;
  readonly version: string;
  readonly testDependencies?: readonly string[];
  /** A pattern for the names of the test classes not to run. */
  readonly skip: string;
}

/** A sources jar, under the compiled JUnit 4 tests that were published with it. */
export function javaSuite({ name, version, testDependencies = [], skip }: JavaLibrary): Suite {
  const isSource = (path: string) => path.endsWith('.java');
  return {
    files: async () =>
      readArchive(await fetchPackage({ registry: 'maven', name, version }), (path) => !path.endsWith('/')),
    isSource,
    async run(folder) {
      const sources = (await globby('**', { cwd: folder })).filter(isSource);
      const javac = await execa('javac', ['-encoding', 'UTF-8', '-nowarn', ...sources], {
        cwd: folder,
        reject: false,
      });
      if (javac.failed) return new Map([['javac', javac.stderr || javac.shortMessage]]);

      const tests = await fetchJar(`${name}:${version}:jar:tests`);
      const classPath = ['.', tests];
      for (const artifact of [LAUNCHER, ...testDependencies]) classPath.push(await fetchJar(artifact));
      // With a small heap, tests that want gigabytes stand aside on every run, and not by the collector's luck.
      const java = ['java', '-ea', '-Xmx512m', '-cp', classPath.join(delimiter)] as const;
      const selection = [`--scan-class-path=${tests}`, `--exclude-classname=${skip}`];
      return runTests(
        [...java, 'org.junit.platform.console.ConsoleLauncher', ...selection, '--reports-dir=.'],
        folder,
        'TEST-junit-vintage.xml',
      );
    },
  };
}

async function fetchJar(artifact: string): Promise<string> {
  const folder = cachePath('preservation', artifact.replaceAll(':', '+'));
  const find = async () => (await globby('*.jar', { cwd: folder, absolute: true }))[0];
  if (!(await find())) {
    await execa`mvn --batch-mode --quiet dependency:copy -Dartifact=${artifact} -DoutputDirectory=${folder}`;
  }
  return (await find())!;
}
