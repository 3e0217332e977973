// Finds, or installs in the user's cache, an editor to test in.
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import envPaths from 'env-paths';
import { execa } from 'execa';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { messageOf } from '../../../src/core/errors.js';

const CODE_SERVER_VERSION = '4.114';
const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];
const CACHE = envPaths('misnomer', { suffix: '' }).cache;

/** The message says what is missing. */
export class NoEditor extends Error {}

export interface CodeServerInstall {
  node: string;
  entry: string;
  chromium: string;
}

export async function findCodeServer(): Promise<CodeServerInstall> {
  const chromium = BROWSERS.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!chromium)
    throw new NoEditor(`code-server needs a browser, and none is on PATH (${BROWSERS.join(', ')})`);

  const prefix = join(CACHE, `code-server-${CODE_SERVER_VERSION}`);
  const entry = join(prefix, 'share/code-server/out/node/entry.js');
  if (!existsSync(entry)) await installCodeServer(prefix);
  return { node: join(prefix, 'bin/node'), entry, chromium };
}

async function installCodeServer(prefix: string): Promise<void> {
  if (!which.sync('micromamba', { nothrow: true })) {
    throw new NoEditor(
      'code-server is not installed, and micromamba, which would install it, is not on PATH',
    );
  }
  console.log(`Installing code-server ${CODE_SERVER_VERSION} in ${prefix}`);
  const { failed, stderr } = await execa({
    reject: false,
  })`micromamba create --yes --quiet --prefix ${prefix} --override-channels --channel conda-forge code-server=${CODE_SERVER_VERSION}`;
  if (failed) throw new NoEditor(`micromamba could not install code-server: ${stderr.trim()}`);
}

/** Returns the path of desktop VS Code's executable. */
export async function findDesktop(): Promise<string> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new NoEditor('desktop VS Code needs a display, and there is none (xvfb-run gives one)');
  }
  try {
    return await downloadAndUnzipVSCode({ cachePath: join(CACHE, 'vscode') });
  } catch (error) {
    throw new NoEditor(`desktop VS Code could not be downloaded: ${messageOf(error)}`);
  }
}
