// Bundles every entry point into dist/, and copies the grammars and this platform's runtime beside it.
import { build, type BuildOptions } from 'esbuild';
import { globby } from 'globby';
import { cp, rm } from 'node:fs/promises';
import { LANGUAGES } from '../src/languages/registry.js';
import { NODE_BUNDLE } from './bundle-options.js';
import { writeNotices } from './notices.js';

const OUTPUT: BuildOptions = {
  outdir: 'dist',
  metafile: true,
  sourcemap: process.argv.includes('--sourcemap'),
};

const results = await Promise.all([
  build({
    ...NODE_BUNDLE,
    ...OUTPUT,
    entryPoints: {
      cli: 'src/cli/main.ts',
      index: 'src/index.ts',
      child: 'src/child/main.ts',
      'gradient-thread': 'src/training/gradient-thread.ts',
      'audit-thread': 'src/audit/work/thread.ts',
      'tester-process': 'src/policy/tester-process.ts',
      'timing-process': 'src/onnx/timing-process.ts',
    },
  }),
  build({
    ...OUTPUT,
    bundle: true,
    platform: 'node',
    target: NODE_BUNDLE.target,
    logLevel: 'warning',
    entryPoints: { extension: 'src/extension/main.ts' },
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    external: ['vscode'],
  }),
  build({
    entryPoints: { webview: 'webview/main.tsx', 'audit-report': 'webview/audit-report/main.ts' },
    bundle: true,
    minify: true,
    metafile: true,
    outdir: 'dist',
  }),
]);

const built = results.map(({ metafile }) => metafile!);

// Chunks are named by their content, so those of earlier builds would pile up.
const outputs = new Set(built.flatMap((metafile) => Object.keys(metafile.outputs)));
for (const path of await globby('dist/*.{js,map}')) if (!outputs.has(path)) await rm(path, { force: true });

await writeNotices(
  'dist/THIRD-PARTY-NOTICES.txt',
  built.flatMap((metafile) => Object.keys(metafile.inputs)),
);

const grammars = 'node_modules/@vscode/tree-sitter-wasm/wasm';
for (const { grammar } of LANGUAGES.flatMap(({ dialects }) => dialects)) {
  await cp(`${grammars}/tree-sitter-${grammar}.wasm`, `dist/grammars/tree-sitter-${grammar}.wasm`);
}
await cp('node_modules/web-tree-sitter/web-tree-sitter.wasm', 'dist/grammars/web-tree-sitter.wasm');

const runtime = `bin/napi-v6/${process.platform}/${process.arch}`;
await cp(`node_modules/onnxruntime-node/${runtime}`, runtime, { recursive: true });
