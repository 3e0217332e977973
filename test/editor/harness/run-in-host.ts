import { globby } from 'globby';
import type { Page } from 'playwright-core';
import type { CodeServer } from './code-server.js';
import { bundleForHost } from './host-suite.js';
import { REPORT_MARK } from './mocha.js';

/** Resolves to the extension host's exit code. The workbench reports to two functions that it finds on the page. */
export async function runInHost(
  server: CodeServer,
  entry: string,
  options: { grep?: string; page?: Page },
): Promise<number> {
  const cwd = server.scratch.extensions;
  const [installed] = await globby('misnomer.*', { cwd, onlyDirectories: true, absolute: true });
  const url = server.windowUrl({
    extensionDevelopmentPath: server.remoteUri(installed!),
    extensionTestsPath: server.remoteUri(await bundleForHost(entry, options.grep)),
  });

  const page = options.page ?? (await server.newPage());
  const workbenchLog: string[] = [];
  await page.exposeFunction('codeAutomationLog', (_level: string, args: unknown[]) => {
    const line = args.join(' ');
    if (line.startsWith(REPORT_MARK)) console.log(line);
    else workbenchLog.push(line);
  });
  const exitCode = await new Promise<number>((resolve, reject) => {
    page
      .exposeFunction('codeAutomationExit', resolve)
      .then(() => page.goto(url))
      .catch(reject);
    setTimeout(() => reject(new Error('The extension-host suite never finished')), 600_000).unref();
  });
  if (exitCode !== 0) console.log(`The workbench's log:\n${workbenchLog.join('\n')}`);
  await page.close();
  return exitCode;
}
