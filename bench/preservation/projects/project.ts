/** Each test or compiler check by name, with its error if it failed. Skipped tests are left out. */
export type Results = Map<string, string | undefined>;

/** How a library is fetched, built and tested. */
export interface Suite {
  /** The library's files by path, with its tests if they come as source. */
  files(): Promise<Map<string, Uint8Array>>;
  /** Whether a file is the library's own code, and not one of its tests. */
  isSource(path: string): boolean;
  /** Compiles and tests the files, which have been written to `folder`. */
  run(folder: string): Promise<Results>;
}

export interface Project {
  readonly name: string;
  readonly suite: Suite;
  /** The tests that observe what no edit promises to keep, each with what it observes. */
  readonly outsidePromise?: Readonly<Record<string, string>>;
}
