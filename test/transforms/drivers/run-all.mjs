// Runs each module named on the command line, and writes what it logs to <path>.out.
import console from 'node:console';
import { writeFile } from 'node:fs/promises';
import { argv } from 'node:process';
import { pathToFileURL } from 'node:url';
import { format } from 'node:util';

for (const path of argv.slice(2)) {
  let output = '';
  console.log = (...values) => (output += `${format(...values)}\n`);
  await import(pathToFileURL(path)).catch(console.log);
  await writeFile(`${path}.out`, output);
}
