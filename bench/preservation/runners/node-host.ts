// Runs each JavaScript or TypeScript program in a context of its own. runner.ts describes the protocol.
import { transform } from 'esbuild';
import assert from 'node:assert';
import { createRequire } from 'node:module';
import { createInterface } from 'node:readline';
import { format, inspect } from 'node:util';
import { runInNewContext } from 'node:vm';

// Some solutions require lodash or js-md5, which are dependencies for that alone.
const require = createRequire(import.meta.url);
const isTypeScript = process.argv.includes('--typescript');

async function run(source: string, timeout: number): Promise<[output: string, error: string]> {
  let output = '';
  const log = (...values: unknown[]) => void (output += `${format(...values)}\n`);
  // The real `console.assert` only prints, so a failed test would pass.
  const console = { log, info: log, warn: log, error: log, assert: assert.ok };
  try {
    const code = isTypeScript ? (await transform(source, { loader: 'ts', format: 'cjs' })).code : source;
    runInNewContext(code, { console, require, module: {}, exports: {} }, { timeout });
    return [output, ''];
  } catch (error) {
    return [output, inspect(error)];
  }
}

for await (const line of createInterface(process.stdin)) {
  const [limit, encoded = ''] = line.split(' ');
  const reply = await run(Buffer.from(encoded, 'base64').toString(), Number(limit));
  console.log(reply.map((text) => Buffer.from(text).toString('base64')).join(' '));
}
