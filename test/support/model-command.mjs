// A model behind a command. It finds a function "risky" by how often "danger" occurs, and misbehaves as its argument says.
import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import process from 'node:process';
import { createInterface } from 'node:readline';

const [mode = 'scores', log] = process.argv.slice(2);
const record = (entry) => log && appendFileSync(log, `${JSON.stringify(entry)}\n`);
const stubborn = 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)';

const grandchild =
  mode === 'hang' ? spawn(process.execPath, ['-e', stubborn], { stdio: 'inherit' }) : undefined;
record({ pids: [process.pid, grandchild?.pid ?? process.pid] });

let answered = 0;
for await (const line of createInterface({ input: process.stdin })) {
  const { id, programs } = JSON.parse(line);
  record({ programs });
  if (mode === 'crash-later' && answered++) process.exit(1);
  const results = programs.map(({ source }) => {
    const risky = source.includes('danger') ? 0.75 : 0.125;
    return mode === 'labels'
      ? { prediction: risky > 0.5 ? 'risky' : 'safe' }
      : { scores: { safe: 1 - risky, risky } };
  });
  if (mode === 'hang' && answered++) continue;
  // As a program on Windows would write it, after a blank line.
  process.stdout.write(`\r\n${JSON.stringify({ id, results })}\r\n`);
}
