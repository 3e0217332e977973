// Inputs of growing size, cut from real projects that no bundled model was trained or tuned on.
import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { assetPath } from '../../src/assets.js';
import { readArchive } from '../../src/training/corpus/archive.js';
import { fetchPackage } from '../../src/training/corpus/fetch.js';
import { writeFiles } from '../preservation/out-folder.js';

export interface Input {
  readonly name: string;
  readonly size: 'function' | 'file' | 'repository';
  readonly path: string;
  /** The function to attack. A repository has none. */
  readonly function?: string;
}

const FOLDER = assetPath('out', 'timings', 'inputs');
const SUBJECT = 'handle_request';

const REPOSITORIES = [
  { name: 'ansible-core', version: '2.18.1' },
  { name: 'homeassistant', version: '2025.1.0' },
];
const FUNCTION_LINES = [5, 50, 500, 5000];
const FILE_LINES = [10_000, 100_000];

/** These would have whole kinds of edit refused, which is less work, or are not valid where they are pasted. */
const AWKWARD =
  /\b(eval|exec|locals|vars|globals|global|nonlocal|builtins|_getframe|f_locals|__del__)\b|import \*/;

/** Writes the inputs into out/ on first use. */
export async function timingInputs(): Promise<Input[]> {
  if (!existsSync(FOLDER)) await writeInputs();
  const inFile = (size: Input['size'], lines: number): Input => ({
    name: `${lines.toLocaleString('en')}-line ${size}`,
    size,
    path: join(FOLDER, `${size}-${lines}.py`),
    function: SUBJECT,
  });
  return [
    ...FUNCTION_LINES.map((lines) => inFile('function', lines)),
    ...FILE_LINES.map((lines) => inFile('file', lines)),
    ...REPOSITORIES.map(({ name }): Input => ({ name, size: 'repository', path: join(FOLDER, name) })),
  ];
}

async function writeInputs(): Promise<void> {
  const partial = `${FOLDER}.partial`;
  const modules: string[] = [];
  for (const repository of REPOSITORIES) {
    const wheel = await fetchPackage({ registry: 'pypi', ...repository });
    const files = await readArchive(wheel, (path) => path.endsWith('.py'));
    await writeFiles(join(partial, repository.name), files);
    modules.push(...[...files.values()].map((bytes) => new TextDecoder().decode(bytes)));
  }
  const plain = modules
    .filter((text) => !AWKWARD.test(text))
    .map((text) => text.replaceAll(/^from __future__ .*\n/gm, ''));
  await writeFiles(partial, [
    ...FUNCTION_LINES.map((lines) => [`function-${lines}.py`, longFunction(plain, lines)] as const),
    ...FILE_LINES.map((lines) => [`file-${lines}.py`, longFile(plain, lines)] as const),
  ]);
  await rename(partial, FOLDER);
}

const lineCount = (text: string) => text.split('\n').length - 1;

/** As many of the pieces as fit, in order, never leaving a gap too small for another. */
function filled(pieces: readonly string[], lines: number): string[] {
  const taken: string[] = [];
  let room = lines;
  for (const piece of pieces) {
    const left = room - lineCount(piece);
    if (left !== 0 && left < 4) continue;
    taken.push(piece);
    room = left;
  }
  return taken;
}

/** A dispatcher whose branches are the bodies of real functions. */
function longFunction(modules: readonly string[], lines: number): string {
  const branches = modules
    .flatMap((text) => [
      ...text.matchAll(/^def (\w+)\(\w.*:\n(?: {4}""".*"""\n)?((?: {4}.*\n|\n+(?= {4}))+)(?=\n\n\S)/gm),
    ])
    .filter(([, , body]) => body!.includes(' = ') && !/"""|'''/.test(body!))
    .map(([, name, body]) => `    if action == "${name}":\n${body!.replaceAll(/^(?=.)/gm, '    ')}`);
  return `def ${SUBJECT}(action, module):\n${filled(branches, lines - 1).join('')}`;
}

/** Real modules end to end, with a 50-line function to attack in the middle. */
function longFile(modules: readonly string[], lines: number): string {
  const subject = longFunction(modules, 50);
  const pieces = filled(modules, lines - lineCount(subject));
  return pieces.toSpliced(pieces.length / 2, 0, subject).join('');
}
