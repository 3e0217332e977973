// Packs what `npm run build` made into a .vsix for this platform.
import { createVSIX, listFiles, PackageManager } from '@vscode/vsce';
import { cp, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import manifest from '../package.json' with { type: 'json' };
import { assetPath } from '../src/assets.js';

/** These describe the npm package. vsce refuses a manifest with `files` beside a .vscodeignore. */
const NPM_FIELDS = ['files', 'bin', 'exports', 'types', 'scripts', 'allowScripts', 'devDependencies'];

/** Returns the path of the .vsix. */
export async function packageExtension(): Promise<string> {
  const root = assetPath();
  const target = `${process.platform}-${process.arch}`;
  const packagePath = join(root, `${manifest.name}-${target}-${manifest.version}.vsix`);
  const shipped = await listFiles({ cwd: root, packageManager: PackageManager.None });

  const stage = await mkdtemp(join(tmpdir(), 'misnomer-vsix-'));
  try {
    for (const file of [...shipped, '.vscodeignore']) await cp(join(root, file), join(stage, file));
    const fields = Object.entries(manifest).filter(([field]) => !NPM_FIELDS.includes(field));
    await writeFile(join(stage, 'package.json'), JSON.stringify(Object.fromEntries(fields), null, 2));
    await createVSIX({
      cwd: stage,
      packagePath,
      target,
      dependencies: false,
      // Relative links can only be rewritten once the manifest names a repository.
      rewriteRelativeLinks: 'repository' in manifest,
      allowMissingRepository: true,
    });
  } finally {
    await rm(stage, { recursive: true, force: true });
  }
  return packagePath;
}

if (process.argv[1] === import.meta.filename) console.log(await packageExtension());
