import { build } from 'esbuild';
import { assetPath } from '../../../src/assets.js';

/** Bundles the extension-host suite into the CommonJS module that an editor loads, and returns its path. */
export async function bundleHostSuite(grep = ''): Promise<string> {
  const outfile = assetPath('out/editor/host-suite.cjs');
  await build({
    entryPoints: [assetPath('test/editor/host/index.ts')],
    outfile,
    bundle: true,
    platform: 'node',
    packages: 'external',
    define: { GREP: JSON.stringify(grep) },
  });
  return outfile;
}
