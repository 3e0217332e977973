import { join } from 'node:path';
import { range } from '../../src/core/lists.js';

export const DETECTOR = `cmd:"${process.execPath}" "${join(import.meta.dirname, 'detector.js')}"`;

/** The one word that fools the detector. */
export const ZEBRA = { model: DETECTOR, words: ['zebra'], kinds: ['rename-local'] } as const;
export const ZEBRA_FLAGS = ['--model', DETECTOR, '--words', 'zebra', '--kinds', 'rename-local'];

export const query = (name: string) => `def ${name}(db):\n    rows = db.execute("x")\n    return rows\n`;
export const HARMLESS = 'def add(a, b):\n    total = a + b\n    return total\n';

export const jsonLines = (...records: object[]) =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('');

const NOUNS = 'user file token order price image node page task event color score'.split(' ');
const SHAPES = [
  (noun: string) =>
    `def count_${noun}s(${noun}s):\n    total = 0\n    for ${noun} in ${noun}s:\n        total += 1\n    return total\n`,
  (noun: string) =>
    `def load_${noun}(path):\n    with open(path) as handle:\n        ${noun} = parse(handle.read())\n    return ${noun}\n`,
  (noun: string) => `def find_${noun}(self, key):\n    found = self.${noun}s.get(key)\n    return found\n`,
];

/** Three files of twelve functions. */
export const PROJECT = Object.fromEntries(
  range(SHAPES.length).map((i) => [`src/part${i}.py`, NOUNS.map(SHAPES[i]!).join('\n\n')]),
);
