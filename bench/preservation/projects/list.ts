import { javaSuite } from './java.js';
import type { Project } from './project.js';
import { pythonSuite } from './python.js';
import { typeScriptSuite } from './typescript.js';

export const PROJECTS: readonly Project[] = [
  { name: 'toolz', suite: pythonSuite({ toolz: '0.12.1' }, ['toolz', '--doctest-modules']) },
  { name: 'pyflakes', suite: pythonSuite({ pyflakes: '3.2.0' }, ['pyflakes/test']) },
  {
    name: 'beautifulsoup4',
    suite: pythonSuite({ beautifulsoup4: '4.12.3', soupsieve: '2.6' }, ['bs4/tests']),
  },
  {
    name: 'mpmath',
    // These three files take nine tenths of the suite's time.
    suite: pythonSuite({ mpmath: '1.3.0' }, [
      'mpmath/tests',
      '-k',
      'not (test_functions2.py or test_calculus.py or test_elliptic.py)',
    ]),
  },
  {
    name: 'commons-cli',
    // It compares URLs, which looks their hosts up.
    suite: javaSuite({
      name: 'commons-cli:commons-cli',
      version: '1.5.0',
      skip: '.*PatternOptionBuilderTest',
    }),
  },
  {
    name: 'commons-codec',
    suite: javaSuite({
      name: 'commons-codec:commons-codec',
      version: '1.15',
      testDependencies: ['org.apache.commons:commons-lang3:3.9'],
      // These only take time or gigabytes.
      skip: '.*(Performance|Overflow)Test',
    }),
  },
  { name: 'zod', suite: typeScriptSuite({ name: 'zod', version: '3.25.76' }) },
];
