// A detector behind a command. It fears `eval` unless told "harmless", and a little also the letter w, so that edits can move it.
import process from 'node:process';
import { createInterface } from 'node:readline';

for await (const line of createInterface({ input: process.stdin })) {
  const { id, programs } = JSON.parse(line);
  const results = programs.map(({ source }) => {
    const safe = source.includes('doomed')
      ? 0
      : (source.includes('eval') && !source.includes('harmless') ? 0.2 : 0.9) *
        (source.includes('w') ? 0.75 : 1);
    return { scores: { safe, vulnerable: 1 - safe } };
  });
  process.stdout.write(`${JSON.stringify({ id, results })}\n`);
}
