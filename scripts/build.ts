// Bundles every entry point into dist/, and copies the grammars and this platform's runtime beside it.
import { build, type BuildOptions } from 'esbuild';
import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { LANGUAGES } from '../src/languages/registry.js';

const NODE: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  outdir: 'dist',
  logLevel: 'warning',
  sourcemap: process.argv.includes('--sourcemap'),
};
const present = (entries: Record<string, string>) =>
  Object.fromEntries(Object.entries(entries).filter(([, path]) => existsSync(path)));

await Promise.all([
  build({
    ...NODE,
    entryPoints: present({ cli: 'src/cli/main.ts', index: 'src/index.ts', child: 'src/child/main.ts' }),
    format: 'esm',
    // Chunks load on first use, so `--help` and `sites` never pay for the runtime.
    splitting: true,
    external: ['*.node'],
    // Bundled CommonJS libraries expect a `require`.
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  }),
  build({
    ...NODE,
    entryPoints: present({ extension: 'src/extension/main.ts' }),
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    external: ['vscode'],
  }),
  build({ entryPoints: present({ webview: 'webview/main.ts' }), bundle: true, minify: true, outdir: 'dist' }),
]);

const grammars = 'node_modules/@vscode/tree-sitter-wasm/wasm';
for (const { grammar } of LANGUAGES.flatMap(({ dialects }) => dialects)) {
  await cp(`${grammars}/tree-sitter-${grammar}.wasm`, `dist/grammars/tree-sitter-${grammar}.wasm`);
}
await cp('node_modules/web-tree-sitter/web-tree-sitter.wasm', 'dist/grammars/web-tree-sitter.wasm');

const runtime = `bin/napi-v6/${process.platform}/${process.arch}`;
await cp(`node_modules/onnxruntime-node/${runtime}`, runtime, { recursive: true, force: false });
