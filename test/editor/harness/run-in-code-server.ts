import { packageExtension } from '../../../scripts/package.js';
import { describeConsent } from '../window/consent.js';
import { describeInspector } from '../window/inspector.js';
import { describeRestrictedMode } from '../window/restricted-mode.js';
import { describeRightClick } from '../window/right-click.js';
import { describeTour } from '../window/tour.js';
import { CodeServer } from './code-server.js';
import type { CodeServerInstall } from './editors.js';
import { runMocha } from './mocha.js';
import { runInHost } from './run-in-host.js';
import { Scratch } from './scratch.js';

/** The editor may take the focus from under a keystroke. Tests through the API get no second try. */
const WINDOW_RETRIES = 1;

export const SUITES = ['window', 'host', 'restricted'];

/** Packages and installs the extension, runs the suites on it, and says whether they passed. */
export async function runInCodeServer(
  install: CodeServerInstall,
  { grep, screenshot = false, suite = SUITES }: { grep?: string; screenshot?: boolean; suite?: string[] },
): Promise<boolean> {
  const scratch = await Scratch.create();
  async function run(name: string, tests: (server: CodeServer) => Promise<number>): Promise<number> {
    if (!suite.includes(name)) return 0;
    await scratch.resetSettings();
    const server = await CodeServer.start(install, scratch, name !== 'restricted');
    return tests(server).finally(() => server.stop());
  }
  try {
    await CodeServer.install(install, scratch, await packageExtension());
    let failures = await run('window', (server) =>
      runMocha(
        grep,
        () => {
          describeRightClick(server, screenshot);
          describeInspector(server);
          describeTour(server, screenshot);
          describeConsent(server);
        },
        WINDOW_RETRIES,
      ),
    );
    failures += await run('host', (server) => runInHost(server, 'test/editor/host/index.ts', { grep }));
    failures += await run('restricted', (server) => runMocha(grep, () => describeRestrictedMode(server)));

    if (failures > 0) console.log(`The extension's log:\n${await scratch.extensionLog()}`);
    console.log(`Editor tests ${failures > 0 ? 'FAILED' : 'passed'} in code-server.`);
    return failures === 0;
  } finally {
    await scratch.remove();
  }
}
