import { globby } from 'globby';
import { readFile, writeFile } from 'node:fs/promises';

/** Copied into the package as files, and not through the bundler. */
const COPIED = ['node_modules/@vscode/tree-sitter-wasm'];

/** Writes out the licence of every package that one of the bundled files came from. */
export async function writeNotices(path: string, bundledFiles: readonly string[]): Promise<void> {
  const folders = bundledFiles.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
  const notices: string[] = [];
  for (const folder of [...new Set([...folders, ...COPIED])].sort()) {
    const { name, version, license } = JSON.parse(await readFile(`${folder}/package.json`, 'utf8')) as Record<
      'name' | 'version' | 'license',
      string
    >;
    const files = await globby('{licen,notice}*', { cwd: folder, absolute: true, caseSensitiveMatch: false });
    const texts = await Promise.all(files.map((file) => readFile(file, 'utf8')));
    notices.push([`${name} ${version} (${license})`, ...texts].join('\n\n'));
  }
  await writeFile(path, notices.join(`\n\n${'-'.repeat(80)}\n\n`));
}
