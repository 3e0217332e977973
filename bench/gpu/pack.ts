// `npm run bench:gpu:pack`: the GPU benchmark, Node.js and the runtime in one archive, for another Linux machine.
import { program } from '@commander-js/extra-typings';
import { build } from 'esbuild';
import { execa } from 'execa';
import { cp, mkdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { NODE_BUNDLE } from '../../scripts/bundle-options.js';
import { assetPath } from '../../src/assets.js';

const { models } = program
  .option('--no-models', 'leave the models out; name their folders when you run it')
  .parse()
  .opts();
const folder = assetPath('out', 'misnomer-gpu');
const archive = `${folder}.tar.xz`;

await rm(folder, { recursive: true, force: true });
await mkdir(join(folder, 'models'), { recursive: true });
const grammars = ['tree-sitter-python', 'web-tree-sitter'].map((name) => `dist/grammars/${name}.wasm`);
const bundled = models ? ['models/summarizer', 'models/seq2seq'] : [];
for (const part of ['package.json', 'bin', 'test/cases/python', ...grammars, ...bundled])
  await cp(assetPath(part), join(folder, part), { recursive: true });
await build({
  ...NODE_BUNDLE,
  entryPoints: { gpu: assetPath('bench/gpu.ts'), 'timing-process': assetPath('src/onnx/timing-process.ts') },
  outdir: join(folder, 'dist'),
});
await cp(process.execPath, join(folder, 'node'));

// A server often has a GPU's Vulkan driver, but not the loader through which WebGPU finds it.
const loader = /libvulkan\.so\.1 .*=> (.*)/.exec((await execa('/sbin/ldconfig', ['-p'])).stdout)?.[1];
if (loader) await cp(loader, join(folder, 'lib', 'libvulkan.so.1'), { dereference: true });
const script = [
  '#!/bin/sh',
  'here=$(dirname "$0")',
  'LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$here/lib" exec "$here/node" "$here/dist/gpu.js" "$@"',
];
await writeFile(join(folder, 'run'), `${script.join('\n')}\n`, { mode: 0o755 });

await execa('tar', ['-cJf', archive, '-C', assetPath('out'), 'misnomer-gpu'], {
  env: { XZ_OPT: '--x86 --lzma2 -T0' },
});
console.log(
  `${archive}: ${((await stat(archive)).size / 2 ** 20).toFixed(1)} MiB. Unpack it, and run misnomer-gpu/run.`,
);
