import { format } from 'node:util';

/** Starts every line of a report, which tells it from the editor's own logging. */
export const REPORT_MARK = '│';

/** Runs the tests that `declare` declares with mocha's globals, and resolves to the number that failed. */
export async function runMocha(
  grep: string | undefined,
  declare: () => unknown,
  retries = 0,
): Promise<number> {
  // Mocha is an ES module, and the extension host loads this file as CommonJS.
  const { default: Mocha } = await import('mocha');
  Mocha.reporters.Base.consoleLog = (...args: unknown[]) => {
    console.log(format(...args).replace(/^/gm, REPORT_MARK));
  };
  const mocha = new Mocha({ timeout: 120_000, slow: 20_000, grep: grep || undefined, retries });
  mocha.suite.emit('pre-require', globalThis, '', mocha);
  await declare();
  return new Promise((resolve) => mocha.run(resolve));
}
