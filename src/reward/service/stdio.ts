import { once } from 'node:events';
import { addAbortSignal } from 'node:stream';
import { splitLines } from '../../core/split-lines.js';
import { MAX_REQUEST_BYTES, type Answerer } from './answer.js';

/** Answers each line of stdin with one on stdout, until stdin ends. */
export async function serveStdio(answer: Answerer, signal: AbortSignal): Promise<void> {
  for await (const { bytes } of splitLines(addAbortSignal(signal, process.stdin), MAX_REQUEST_BYTES)) {
    if (!bytes.toString().trim()) continue;
    if (!process.stdout.write(`${JSON.stringify(await answer(bytes))}\n`))
      await once(process.stdout, 'drain', { signal });
  }
}
