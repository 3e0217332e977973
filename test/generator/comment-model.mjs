// A model behind a command, which any comment fools and nothing else moves.
import { stdin, stdout } from 'node:process';
import { createInterface } from 'node:readline';

for await (const line of createInterface({ input: stdin })) {
  const { id, programs } = JSON.parse(line);
  const results = programs.map(({ source }) => {
    const fooled = /# \w/.test(source) ? 0.9 : 0.1;
    return { scores: { fooled, sound: 1 - fooled } };
  });
  stdout.write(`${JSON.stringify({ id, results })}\n`);
}
