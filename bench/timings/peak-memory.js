// Loaded into a timed process with --import. As it ends, it writes its peak resident kilobytes to descriptor 3.
import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

if (isMainThread && !process.send) {
  process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS)));
}
