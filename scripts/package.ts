// Packs what `npm run build` made into a .vsix: for this platform, or with --all for each that the runtime ships.
import { createVSIX, listFiles, PackageManager } from '@vscode/vsce';
import { globby } from 'globby';
import { cp, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import manifest from '../package.json' with { type: 'json' };
import { assetPath } from '../src/assets.js';

/** These describe the npm package. vsce refuses a manifest with `files` beside a .vscodeignore. */
const NPM_FIELDS = ['files', 'bin', 'exports', 'types', 'scripts', 'allowScripts', 'devDependencies'];

const RUNTIMES = 'bin/napi-v6';
const ALL_RUNTIMES = assetPath('node_modules/onnxruntime-node', RUNTIMES);
const THIS_PLATFORM = `${process.platform}/${process.arch}`;

/** Returns the path of the .vsix. Only the runtime differs between platforms, so any machine can pack any of them. */
export async function packageExtension(platform = THIS_PLATFORM): Promise<string> {
  const root = assetPath();
  const target = platform.replace('/', '-');
  const packagePath = join(root, `${manifest.name}-${target}-${manifest.version}.vsix`);
  const listed = await listFiles({ cwd: root, packageManager: PackageManager.None });
  const shipped = listed.filter((file) => !file.startsWith(RUNTIMES));

  const stage = await mkdtemp(join(tmpdir(), 'misnomer-vsix-'));
  try {
    for (const file of [...shipped, '.vscodeignore']) await cp(join(root, file), join(stage, file));
    await cp(join(ALL_RUNTIMES, platform), join(stage, RUNTIMES, platform), {
      recursive: true,
      // macOS has its library twice, and the binding loads the one with the short version.
      filter: (path) => !/\.\d+\.\d+\.\d+\.dylib$/.test(path),
    });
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

if (process.argv[1] === import.meta.filename) {
  const platforms = process.argv.includes('--all')
    ? await globby('*/*', { cwd: ALL_RUNTIMES, onlyDirectories: true })
    : [THIS_PLATFORM];
  for (const platform of platforms.sort()) console.log(await packageExtension(platform));
}
