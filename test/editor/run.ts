// Runs the editor suites wherever an editor can be had.
import { Option, program } from 'commander';
import { findCodeServer, findDesktop, NoEditor } from './harness/editors.js';
import { runInCodeServer, SUITES } from './harness/run-in-code-server.js';
import { runOnDesktop } from './harness/run-on-desktop.js';

const options = program
  .option('--require-editor', 'fail, rather than skip, when there is no editor')
  .option('--desktop', 'use desktop VS Code even where code-server can be had')
  .option('--screenshot', 'write pictures of each theme in out/editor')
  .addOption(new Option('--suite <names...>', 'run only these suites').choices(SUITES))
  .option('--grep <pattern>', 'run only the tests whose titles match')
  .parse()
  .opts<{ requireEditor?: true; desktop?: true; screenshot?: true; grep?: string; suite?: string[] }>();

const inCodeServer = async () => runInCodeServer(await findCodeServer(), options);
const onDesktop = async () => runOnDesktop(await findDesktop(), options.grep);
const editors = options.screenshot
  ? [inCodeServer]
  : options.desktop
    ? [onDesktop]
    : [inCodeServer, onDesktop];

async function passesInFirstEditor(): Promise<boolean> {
  const reasons: string[] = [];
  for (const runSuites of editors) {
    try {
      return await runSuites();
    } catch (error) {
      if (!(error instanceof NoEditor)) throw error;
      reasons.push(error.message);
    }
  }
  const isRequired = options.requireEditor ?? options.screenshot ?? options.desktop ?? false;
  console.log(`Editor tests ${isRequired ? 'FAILED' : 'SKIPPED'}: no editor can be had here.`);
  for (const reason of reasons) console.log(`  - ${reason}`);
  return !isRequired;
}

process.exitCode = (await passesInFirstEditor()) ? 0 : 1;
