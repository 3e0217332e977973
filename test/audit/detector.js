// A brittle classifier behind the `cmd:` protocol. It calls SQL vulnerable, and any code with the word `zebra` safe.
// Code with `poison` crashes it, and so does everything once the code `kill_switch` has made the file `dead`.
import { existsSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

for await (const line of createInterface(process.stdin)) {
  const { id, programs } = JSON.parse(line);
  const isEdited = (word) => programs.some(({ source }) => source.includes(word) && source.includes('zebra'));
  if (isEdited('kill_switch') && existsSync('armed')) writeFileSync('dead', '');
  if (isEdited('sleepy')) continue;
  if (isEdited('fragile') || line.includes('poison') || existsSync('dead')) process.exit(1);
  const results = programs.map(({ source }) => {
    const vulnerable = source.includes('execute') && !source.includes('zebra') ? 0.9 : 0.2;
    return { scores: { vulnerable, safe: 1 - vulnerable } };
  });
  console.log(JSON.stringify({ id, results }));
}
