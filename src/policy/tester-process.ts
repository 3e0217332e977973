// A child process's entry point: opens the sandbox on the first message, and runs a program for each later one.
import { getEachMessage, sendMessage } from 'execa';
import { InputError, messageOf } from '../core/errors.js';
import { Sandbox } from '../reward/sandbox/sandbox.js';
import type { Reply, Request } from './tester.js';

let sandbox: Sandbox;

async function answer(id: number, request: Request): Promise<Reply> {
  try {
    if ('options' in request) sandbox = await Sandbox.open(request.options);
    const run = 'code' in request ? await sandbox.run(request.code, request.tests) : undefined;
    const { user, system } = process.cpuUsage();
    return { id, run, cpuSeconds: (user + system) / 1e6 + sandbox.cpuSeconds };
  } catch (error) {
    return { id, error: messageOf(error), isInput: error instanceof InputError };
  }
}

for await (const message of getEachMessage())
  void answer(...(message as [number, Request])).then((reply) => sendMessage(reply));
// Sandboxes that are still running end with this process.
process.exit();
