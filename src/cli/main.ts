#!/usr/bin/env node
// Commands import the engine only when they run, so that `--help` loads nothing.
import { Command, CommanderError } from '@commander-js/extra-typings';
import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { assetPath } from '../assets.js';
import { InputError, messageOf } from '../core/errors.js';
import { fileError } from '../core/read-source.js';
import { withoutKeys } from '../models/remote/names.js';
import { attackCommand } from './commands/attack.js';
import { auditCommand } from './commands/audit.js';
import { corpusCommand } from './commands/corpus.js';
import { doctorCommand } from './commands/doctor.js';
import { hardenCommand } from './commands/harden.js';
import { perturbCommand } from './commands/perturb.js';
import { policyCommand } from './commands/policy.js';
import { predictCommand } from './commands/predict.js';
import { rewardCommand } from './commands/reward.js';
import { sitesCommand } from './commands/sites.js';
import { trainCommand } from './commands/train.js';
import { trainGeneratorCommand } from './commands/train-generator.js';
import { workerCommand } from './commands/worker.js';
import { examples, HELP } from './help.js';
import { INTERRUPTED } from './interruption.js';
import { note } from './output.js';

const EXIT = { badInput: 2, failed: 3 };

// By default the engine optimises a grammar after a few lines, and a short run then waits for that to end.
setFlagsFromString('--wasm-tiering-budget=100000000');

const { version, description } = JSON.parse(readFileSync(assetPath('package.json'), 'utf8')) as {
  version: string;
  description: string;
};
const program = new Command('misnomer')
  .description(description)
  .version(version)
  .configureHelp(HELP)
  .addHelpText(
    'after',
    examples('attack app.py --function load_config', 'audit src --limit 200 --out audit', 'attack --help'),
  )
  .exitOverride()
  .configureOutput({ outputError: (text) => complain(text.replace(/^error: /, '')) });
for (const command of [
  attackCommand,
  auditCommand,
  predictCommand,
  sitesCommand,
  perturbCommand,
  rewardCommand,
  hardenCommand,
  corpusCommand,
  trainCommand,
  trainGeneratorCommand,
  policyCommand,
  workerCommand,
  doctorCommand,
]) {
  program.addCommand(command.copyInheritedSettings(program));
  for (const inner of command.commands) inner.copyInheritedSettings(program);
}

// A reader that has had enough, such as `head`, is no failure, and a gate that failed stays failed.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? process.exitCode : report(fileError('standard output', error))),
);
// A job goes on when nobody reads its progress.
process.stderr.on('error', () => undefined);
// Node.js would exit with 1, which means a failed gate.
process.on('uncaughtException', (error) => process.exit(report(error)));

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = report(error);
}

function complain(message: string): void {
  note(withoutKeys(message));
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode && EXIT.badInput;
  // Interrupted before there was anything to print.
  if (error instanceof Error && error.name === 'AbortError') return INTERRUPTED;
  const { path, errno } = error as NodeJS.ErrnoException;
  const cause = path && errno ? fileError(path, error) : error;
  complain(messageOf(cause));
  return cause instanceof InputError ? EXIT.badInput : EXIT.failed;
}
