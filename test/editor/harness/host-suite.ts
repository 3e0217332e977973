import { build } from 'esbuild';
import { assetPath } from '../../../src/assets.js';

/** Bundles a file that exports `run` into the CommonJS module that an editor loads, and returns its path. */
export async function bundleForHost(entry: string, grep = ''): Promise<string> {
  const outfile = assetPath('out/editor/host-suite.cjs');
  await build({
    entryPoints: [assetPath(entry)],
    outfile,
    bundle: true,
    platform: 'node',
    packages: 'external',
    define: { GREP: JSON.stringify(grep), CHECKOUT: JSON.stringify(assetPath()) },
  });
  return outfile;
}
