const INTERRUPTED = 130;

/** Turns the first Ctrl+C into a signal, so that a job can keep what it has. A second one ends the process. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) {
    process.once(name, () => {
      process.exitCode = INTERRUPTED;
      controller.abort();
    });
  }
  return controller.signal;
}
