import { readArchive } from '../../../src/training/corpus/archive.js';
import { fetchPackage } from '../../../src/training/corpus/fetch.js';
import { runTests } from './junit-report.js';
import type { Suite } from './project.js';

const ENVIRONMENT = { PYTHONHASHSEED: '0', PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1' };

/** Wheels that hold their tests, by name and version. All are edited. Needs pytest. */
export function pythonSuite(wheels: Record<string, string>, pytestArguments: readonly string[]): Suite {
  return {
    async files() {
      const files = [];
      for (const [name, version] of Object.entries(wheels)) {
        const wheel = await fetchPackage({ registry: 'pypi', name, version });
        files.push(...(await readArchive(wheel, (path) => !path.endsWith('/'))));
      }
      return new Map(files);
    },
    isSource: (path) => path.endsWith('.py') && !/\/tests?\//.test(path),
    // `-m` puts the folder first on the path, ahead of any installed copy.
    run: (folder) =>
      runTests(
        [
          'python3',
          '-m',
          'pytest',
          '--rootdir=.',
          '--tb=short',
          '--junit-xml=report.xml',
          ...pytestArguments,
        ],
        folder,
        'report.xml',
        ENVIRONMENT,
      ),
  };
}
