// A child process's entry point: opens the sandbox on the first message, and runs the programs of each later one.
import { getEachMessage, sendMessage } from 'execa';
import { InputError, messageOf } from '../core/errors.js';
import { Sandbox } from '../reward/sandbox/sandbox.js';
import type { Reply, Request } from './tester.js';

let sandbox: Sandbox;

async function answer(request: Request): Promise<Reply> {
  try {
    if ('options' in request) sandbox = await Sandbox.open(request.options);
    const shares = await Promise.all(
      ('jobs' in request ? request.jobs : []).map(async ({ source, tests, place }) => {
        const { passed, total } = await sandbox.run(source, tests).catch((error: unknown) => {
          throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
        });
        return passed / total;
      }),
    );
    const { user, system } = process.cpuUsage();
    return { shares, cpuSeconds: (user + system) / 1e6 + sandbox.cpuSeconds };
  } catch (error) {
    return { error: messageOf(error), isInput: error instanceof InputError };
  }
}

for await (const request of getEachMessage()) await sendMessage(await answer(request as Request));
