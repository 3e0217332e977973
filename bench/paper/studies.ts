// What is run: for each set of functions, the attacks that the tables and the figure need.
import type { AttackOptions } from '../../src/attack/index.js';
import type { Kind } from '../../src/core/kinds.js';
import type { Method } from '../../src/search/index.js';

/** The paper's six transformations. One file proves neither a print nor most renames of parameters and fields. */
export const PAPER_SITES = {
  kinds: [
    'rename-local',
    'rename-parameter',
    'rename-field',
    'replace-boolean',
    'insert-dead-code',
    'insert-print',
  ] as Kind[],
  allowUnproven: true,
};

export interface Cell {
  /** `equal-random` is random search with twice the queries that `auto` spent on the function, some of them gradients. */
  readonly method: Method | 'equal-random';
  readonly k: number;
  readonly iterations?: number;
  readonly withoutPrints?: true;
}

export const keyOf = ({ method, k, iterations, withoutPrints }: Cell) =>
  [method, `k=${k}`, iterations && `iterations=${iterations}`, withoutPrints && 'without prints']
    .filter(Boolean)
    .join(' ');

/** Searching to the end, `auto` would otherwise refine every edit ten times, and cost more than `ao-rs`. */
const AUTO_REFINEMENTS = 3;

export function optionsOf({ method, k, iterations, withoutPrints }: Cell, autoQueries = 0): AttackOptions {
  const kinds = PAPER_SITES.kinds.filter((kind) => !withoutPrints || kind !== 'insert-print');
  const shared = { ...PAPER_SITES, kinds, k, keepGoing: method !== 'exhaustive' };
  if (method === 'equal-random') return { ...shared, method: 'random', iterations: 2 * autoQueries };
  return { ...shared, method, iterations: method === 'auto' ? AUTO_REFINEMENTS : iterations };
}

export const STRENGTHS = [1, 5];
/** `equal-random` must follow `auto`. */
export const TABLE_METHODS = [
  'random',
  'baseline',
  'ao',
  'jo',
  'ao-rs',
  'jo-rs',
  'auto',
  'equal-random',
] as const;
export const APPENDIX_METHODS = ['baseline', 'ao', 'ao-rs'] as const;
export const EXHAUSTIVE: Cell = { method: 'exhaustive', k: 1 };
export const FUNCTIONS_FOR_EXHAUSTIVE = 100;

export const grid = (methods: readonly Cell['method'][], ks = STRENGTHS): Cell[] =>
  ks.flatMap((k) => methods.map((method) => ({ method, k })));

/** A method's default is left unsaid, so that the figure shares that cell with Table 1. */
const byIterations = (methods: readonly Method[], counts: readonly number[], usual: number) =>
  methods.flatMap((method) =>
    counts.map((x) => ({ x, cell: { method, k: 5, iterations: x === usual ? undefined : x } })),
  );

export const FIGURE_4: Record<'iterations' | 'k', { x: number; cell: Cell }[]> = {
  iterations: [
    ...[1, 10].map((x) => ({ x, cell: { method: 'baseline' as const, k: 5 } })),
    ...byIterations(['ao', 'ao-rs'], [1, 3, 6], 3),
    ...byIterations(['jo', 'jo-rs'], [1, 3, 10], 10),
  ],
  k: grid(['baseline', 'ao-rs', 'auto'], [1, 2, 5, 20]).map((cell) => ({ x: cell.k, cell })),
};

export interface Study {
  /** `masked` is `seq2seq` after further training without the names of variables. */
  readonly model: 'seq2seq' | 'summarizer' | 'masked';
  readonly language: string;
  /** Whether its functions are those that the model names exactly right, or the rest. */
  readonly isNamedRight: boolean;
  readonly cells: readonly Cell[];
}

const table1 = [...grid(TABLE_METHODS), EXHAUSTIVE];

export const STUDIES = {
  python: {
    model: 'seq2seq',
    language: 'python',
    isNamedRight: true,
    cells: [
      ...table1,
      ...grid(APPENDIX_METHODS).map((cell) => ({ ...cell, withoutPrints: true as const })),
      ...[...FIGURE_4.iterations, ...FIGURE_4.k].map(({ cell }) => cell),
    ],
  },
  java: { model: 'seq2seq', language: 'java', isNamedRight: true, cells: table1 },
  misnamed: { model: 'seq2seq', language: 'python', isNamedRight: false, cells: grid(APPENDIX_METHODS) },
  masked: { model: 'masked', language: 'python', isNamedRight: true, cells: grid(APPENDIX_METHODS) },
  summarizer: { model: 'summarizer', language: 'python', isNamedRight: true, cells: table1 },
} satisfies Record<string, Study>;

export type StudyName = keyof typeof STUDIES;
