interface Closable {
  close(): Promise<void>;
}

/** Closes whatever `work` passed to `own`, the last first, however it ends. */
export async function withCleanUp<Result>(
  work: (own: <T extends Closable>(opened: T) => T) => Promise<Result>,
): Promise<Result> {
  const owned: Closable[] = [];
  try {
    return await work((opened) => {
      owned.unshift(opened);
      return opened;
    });
  } finally {
    for (const opened of owned) await opened.close();
  }
}
