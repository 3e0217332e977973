// A child process's entry point: times one workload on each provider that its arguments name.
import { once } from 'node:events';
import type { Provider } from '../core/devices.js';
import { messageOf } from '../core/errors.js';
import { Session } from './session.js';
import type { Timing, Workload } from './timing.js';

async function time(provider: Provider, { graph, feeds, threads }: Workload): Promise<Timing> {
  try {
    const session = await Session.open(graph, { provider, threads });
    // The first run compiles kernels.
    await session.run(feeds);
    const start = performance.now();
    await session.run(feeds);
    const milliseconds = performance.now() - start;
    await session.close();
    return { provider, milliseconds };
  } catch (error) {
    return { provider, unavailable: messageOf(error) };
  }
}

const [workload] = (await once(process, 'message')) as [Workload];
for (const provider of process.argv.slice(2) as Provider[]) {
  const timing = await time(provider, workload);
  await new Promise((sent) => process.send!(timing, sent));
}
process.exit();
