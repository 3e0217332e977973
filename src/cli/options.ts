// Options that several commands share. Their names are those of the library's options.
import { Command, InvalidArgumentError, Option, type OptionValues } from '@commander-js/extra-typings';
import { DEVICES } from '../core/devices.js';
import { KINDS, RENAME_KINDS, type Kind } from '../core/kinds.js';
import { LOSSES } from '../core/losses.js';
import { METHOD_SUMMARIES, type MethodName } from '../core/methods.js';
import { withRemoteOptions } from './remote-options.js';

function number(expected: string, accepts: (value: number) => boolean) {
  return (text: string) => {
    if (!text.trim() || !accepts(Number(text))) throw new InvalidArgumentError(`Expected ${expected}.`);
    return Number(text);
  };
}

export const wholeNumber = number('a whole number', (value) => Number.isSafeInteger(value) && value >= 0);
export const count = number('a whole number above 0', (value) => Number.isSafeInteger(value) && value > 0);
export const positive = number('a number above 0', (value) => Number.isFinite(value) && value > 0);
export const notNegative = number('a number from 0 up', (value) => Number.isFinite(value) && value >= 0);
export const share = number('a number from 0 to 1', (value) => value >= 0 && value <= 1);

function list(text: string): string[] {
  const items = text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
  if (!items.length) throw new InvalidArgumentError('Expected a list with commas between its items.');
  return [...new Set(items)];
}

function kinds(text: string): Kind[] {
  return list(text).flatMap((name) => {
    if (name === 'rename') return RENAME_KINDS;
    const kind = KINDS.find((known) => known === name);
    if (!kind) throw new InvalidArgumentError(`The kinds are rename, ${KINDS.join(', ')}.`);
    return kind;
  });
}

export const jsonOption = new Option('--json', 'print one JSON value and nothing else');
export const seedOption = new Option('--seed <n>', 'the same seed gives the same result')
  .argParser(wholeNumber)
  .default(0);
export const deviceOption = new Option(
  '--device <device>',
  'auto takes a GPU if a timed probe shows it faster',
)
  .choices(DEVICES)
  .default('auto' as const);
export const threadsOption = new Option('--threads <n>', 'CPU threads (default: every core)').argParser(
  count,
);

export const functionOption = new Option('--function <name>', 'pick a function by its name');
export const lineOption = new Option(
  '--line <n>',
  'pick the innermost function that holds this line',
).argParser(count);

export const kindsOption = new Option(
  '--kinds <a,b>',
  `kinds of edit (default: all): ${KINDS.join(', ')}; "rename" is the first four`,
).argParser(kinds);
export const unprovenOption = new Option(
  '--allow-unproven',
  'also make edits that one file cannot prove safe',
);
export const wordsOption = new Option('--words <a,b>', 'draw new names from these only').argParser(list);
export const kOption = new Option('-k <n>', 'the most sites edited in a function, or "all"')
  .argParser((text) => (text === 'all' ? ('all' as const) : count(text)))
  .default(1);

export const methodOption = new Option('--method <method>', 'how to search')
  .choices(Object.keys(METHOD_SUMMARIES) as MethodName[])
  .default('auto' as const);

export const generatorOption = new Option(
  '--generator <folder>',
  'from `misnomer train-generator`, or "none" (default: the one that comes with the model)',
);

export const promptOption = new Option(
  '--prompt <template>',
  'the text that the model reads, with {code} for the function',
);
export const labelsOption = new Option(
  '--labels <a,b>',
  "a language model's possible answers, or names for a classifier's",
).argParser(list);

/** Adds everything that chooses and opens a model. */
export function withModelOptions<Args extends unknown[], Options extends OptionValues>(
  command: Command<Args, Options>,
  defaultModel = 'summarizer',
) {
  return withRemoteOptions(
    command
      .option(
        '--model <name>',
        'a bundled model, a folder, a manifest, hf:ORG/NAME, cmd:COMMAND or a URL',
        defaultModel,
      )
      .addOption(promptOption)
      .addOption(labelsOption)
      .addOption(deviceOption)
      .addOption(threadsOption),
  );
}

/** A command with everything that shapes an attack. */
export function attackingCommand(name: string) {
  return withModelOptions(new Command(name))
    .addOption(generatorOption)
    .addOption(kOption)
    .addOption(kindsOption)
    .addOption(unprovenOption)
    .addOption(wordsOption)
    .addOption(methodOption)
    .option('--target <text>', 'the prediction to reach')
    .option('--budget <n>', 'the most queries for a function', count)
    .option('--timeout <seconds>', 'the most time for a function (120 in an audit)', positive)
    .option(
      '--iterations <n>',
      'refinements of auto (10), rounds of ao (3), steps of jo (10), or candidates of random (1), learned (16) and black-box',
      count,
    )
    .option('--keep-going', 'search on after a flip, and return the edits that move the loss furthest')
    .addOption(seedOption)
    .addOption(jsonOption)
    .optionsGroup("The paper's methods:")
    .option('--step-size <x>', 'of the first step: 1 for ao, 0.5 for jo', positive)
    .option('--smoothing <x>', 'the deviation of the noise: 0.01 for ao-rs and jo-rs', notNegative)
    .option('--samples <n>', 'noisy samples in each smoothed step (10)', count)
    .addOption(new Option('--loss <loss>', 'what to raise (default: cross-entropy)').choices(LOSSES))
    .optionsGroup('Options:');
}
