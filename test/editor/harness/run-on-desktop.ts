import { runTests, TestRunFailedError } from '@vscode/test-electron';
import { assetPath } from '../../../src/assets.js';
import { bundleForHost } from './host-suite.js';
import { Scratch } from './scratch.js';

/** Runs the extension-host suite on the built checkout, and says whether it passed. */
export async function runOnDesktop(vscodeExecutablePath: string, grep?: string): Promise<boolean> {
  console.log('Desktop VS Code runs the extension-host suite only. The window suite needs code-server.');
  const scratch = await Scratch.create();
  try {
    await runTests({
      vscodeExecutablePath,
      extensionDevelopmentPath: assetPath(),
      extensionTestsPath: await bundleForHost('test/editor/host/index.ts', grep),
      launchArgs: [scratch.workspace, `--user-data-dir=${scratch.userData}`, '--disable-extensions'],
    });
    return true;
  } catch (error) {
    if (error instanceof TestRunFailedError) return false;
    throw error;
  } finally {
    await scratch.remove();
  }
}
