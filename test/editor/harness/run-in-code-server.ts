import { globby } from 'globby';
import { packageExtension } from '../../../scripts/package.js';
import { describeInspector } from '../window/inspector.js';
import { describeRestrictedMode } from '../window/restricted-mode.js';
import { describeRightClick } from '../window/right-click.js';
import { CodeServer } from './code-server.js';
import type { CodeServerInstall } from './editors.js';
import { bundleHostSuite } from './host-suite.js';
import { REPORT_MARK, runMocha } from './mocha.js';
import { Scratch } from './scratch.js';

/** Packages and installs the extension, runs both suites on it, and says whether they passed. */
export async function runInCodeServer(
  install: CodeServerInstall,
  { grep, screenshot = false }: { grep?: string; screenshot?: boolean },
): Promise<boolean> {
  const scratch = await Scratch.create();
  const withServer = async (trusted: boolean, run: (server: CodeServer) => Promise<number>) => {
    const server = await CodeServer.start(install, scratch, trusted);
    return run(server).finally(() => server.stop());
  };
  try {
    await CodeServer.install(install, scratch, await packageExtension());
    let failures = await withServer(true, async (server) => {
      const inWindow = await runMocha(grep, () => {
        describeRightClick(server, screenshot);
        describeInspector(server);
      });
      return inWindow + (await runHostSuite(server, grep));
    });
    failures += await withServer(false, (server) => runMocha(grep, () => describeRestrictedMode(server)));

    if (failures > 0) console.log(`The extension's log:\n${await scratch.extensionLog()}`);
    console.log(`Editor tests ${failures > 0 ? 'FAILED' : 'passed'} in code-server.`);
    return failures === 0;
  } finally {
    await scratch.remove();
  }
}

/** Resolves to the extension host's exit code. The workbench reports to two functions that it finds on the page. */
async function runHostSuite(server: CodeServer, grep?: string): Promise<number> {
  const cwd = server.scratch.extensions;
  const [installed] = await globby('misnomer.*', { cwd, onlyDirectories: true, absolute: true });
  const url = server.windowUrl({
    extensionDevelopmentPath: server.remoteUri(installed!),
    extensionTestsPath: server.remoteUri(await bundleHostSuite(grep)),
  });

  const page = await server.newPage();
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
  return exitCode;
}
