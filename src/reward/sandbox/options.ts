export interface SandboxOptions {
  /** The interpreter, as a command or a path. That of a virtual environment brings its packages. */
  readonly python?: string;
  /** The most time for one test. */
  readonly seconds?: number;
  /** The most memory for one process. */
  readonly megabytes?: number;
}

export const SANDBOX_DEFAULTS = {
  python: 'python3',
  seconds: 2,
  megabytes: 512,
} as const satisfies SandboxOptions;

export interface RunOptions {
  /** A name by which tests can import the program, besides `solution`. */
  readonly module?: string;
  readonly signal?: AbortSignal;
}

/** Snippets that are one test each, or the text of a file of asserts and test functions. */
export type Tests = string | readonly string[];

export interface TestRun {
  passed: number;
  total: number;
  /** Why each test failed, or null if it passed. */
  errors: (string | null)[];
  /** Python's own word that the program does not compile. */
  syntaxError?: string;
}
