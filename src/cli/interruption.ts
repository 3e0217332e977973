export const INTERRUPTED = 130;
/** In milliseconds. Launchers such as npx, and libraries that tidy up on exit, send a signal again at once. */
const ECHO = 1000;

/** Turns the first Ctrl+C into a signal, so that a job can keep what it has. A second one ends the process. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  let first: number | undefined;
  for (const name of ['SIGINT', 'SIGTERM']) {
    process.on(name, () => {
      first ??= performance.now();
      if (performance.now() - first > ECHO) {
        // `exit` would wait for a thread that is inside the runtime.
        process.removeAllListeners(name).kill(process.pid, name);
      }
      process.exitCode = INTERRUPTED;
      controller.abort();
    });
  }
  return controller.signal;
}
