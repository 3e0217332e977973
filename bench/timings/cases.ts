// What is timed, and on which sizes of input.
import type { Input } from './inputs.js';
import type { LibraryCall } from './library-call.js';

interface Timed {
  readonly name: string;
  /** Absent where the size of the user's code does not matter. */
  readonly sizes?: readonly Input['size'][];
}

export interface Command extends Timed {
  /** `out` is a folder that does not exist yet. */
  readonly args: (input: Input, out: string) => string[];
}

export interface Call extends Timed {
  readonly name: LibraryCall;
}

const ONE_FILE = ['function', 'file'] as const;

export const COMMANDS: readonly Command[] = [
  { name: '--help', args: () => ['--help'] },
  { name: 'doctor', args: () => ['doctor'] },
  { name: 'sites', sizes: ONE_FILE, args: ({ path }) => ['sites', path] },
  { name: 'perturb', sizes: ONE_FILE, args: ({ path }) => ['perturb', path] },
  { name: 'predict', sizes: [...ONE_FILE, 'repository'], args: ({ path }) => ['predict', path] },
  { name: 'attack', sizes: ONE_FILE, args: (input) => ['attack', input.path, '--function', input.function!] },
  { name: 'reward', sizes: ['function'], args: ({ path }) => ['reward', path] },
  {
    name: 'audit',
    sizes: [...ONE_FILE, 'repository'],
    args: ({ path }, out) => ['audit', path, '--limit', '100', '--out', out],
  },
];

export const CALLS: readonly Call[] = [
  ...(['listSites', 'perturb', 'predict', 'attack', 'landscape', 'audit'] as const).map((name) => ({
    name,
    sizes: ONE_FILE,
  })),
  { name: 'reward', sizes: ['function'] },
];
