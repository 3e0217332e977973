// Options that several commands share. Their names are those of the library's options.
import { InvalidArgumentError, Option, type Command, type OptionValues } from '@commander-js/extra-typings';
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

export const jsonOption = new Option('--json', 'print one JSON value and nothing else').helpGroup('Options:');
export const seedOption = new Option('--seed <n>', 'the same seed gives the same result')
  .argParser(wholeNumber)
  .default(0)
  .helpGroup('Options:');
export const deviceOption = new Option(
  '--device <device>',
  'auto takes a GPU if a timed probe shows it faster',
)
  .choices(DEVICES)
  .default('auto' as const);
export const threadsOption = new Option('--threads <n>', 'CPU threads (default: every core)')
  .argParser(count)
  .helpGroup('Options:');

export const functionOption = new Option('--function <name>', 'pick a function by its name');
export const lineOption = new Option(
  '--line <n>',
  'pick the innermost function that holds this line',
).argParser(count);

// An option keeps the first group that it is put in, so those that commands share name their own.
const EDITS = 'The edits:';
export const MODEL = 'The model:';

export const kindsOption = new Option(
  '--kinds <a,b>',
  `kinds of edit (default: all): ${KINDS.join(', ')}; "rename" is the first four`,
)
  .argParser(kinds)
  .helpGroup(EDITS);
export const unprovenOption = new Option(
  '--allow-unproven',
  'also take edits that one file cannot prove safe',
).helpGroup(EDITS);
export const wordsOption = new Option('--words <a,b>', 'draw new names from these only')
  .argParser(list)
  .helpGroup(EDITS);
export const kOption = new Option('-k <n>', 'the most edits in a function, or "all"')
  .argParser((text) => (text === 'all' ? ('all' as const) : count(text)))
  .default(1)
  .helpGroup(EDITS);

export const METHODS = Object.keys(METHOD_SUMMARIES) as MethodName[];

export const methodOption = (methods: readonly MethodName[], description: string) =>
  new Option('--method <method>', description).choices(methods).default('auto' as const);

export const generatorOption = new Option(
  '--generator <folder>',
  'a network that guesses the first edits, from `misnomer train-generator`, or "none" (default: the one that comes with the model, if any)',
).helpGroup(MODEL);

export const promptOption = new Option(
  '--prompt <template>',
  'the text that the model reads, with {code} for the function',
).helpGroup(MODEL);
export const labelsOption = new Option(
  '--labels <a,b>',
  "a language model's possible answers, or names for a classifier's",
)
  .argParser(list)
  .helpGroup(MODEL);

export const BUNDLED_MODELS = 'summarizer, seq2seq, hardened, symc or detector';

/** Adds everything that chooses and opens a model. */
export function withModelOptions<Args extends unknown[], Options extends OptionValues>(
  command: Command<Args, Options>,
  defaultModel = 'summarizer',
) {
  return withRemoteOptions(
    command
      .optionsGroup(MODEL)
      .option(
        '--model <name>',
        `${BUNDLED_MODELS}; or a model's folder or misnomer.json, hf:ORG/NAME, cmd:COMMAND or an http(s) URL`,
        defaultModel,
      )
      .addOption(promptOption)
      .addOption(labelsOption)
      .addOption(deviceOption)
      .addOption(threadsOption),
  );
}

/** Adds everything that shapes an attack. `timeout` is the command's default. */
export function withAttackOptions<Args extends unknown[], Options extends OptionValues>(
  command: Command<Args, Options>,
  timeout: string,
) {
  const searching = command
    .addOption(seedOption)
    .addOption(jsonOption)
    .addOption(kOption)
    .addOption(kindsOption)
    .addOption(unprovenOption)
    .addOption(wordsOption)
    .optionsGroup('The search:')
    .addOption(
      methodOption(
        METHODS,
        'auto uses gradients where the model has them, black-box only queries, and exhaustive tries every single edit; ' +
          "baseline, jo and ao are the paper's, and -rs adds smoothing",
      ),
    )
    .option('--target <text>', 'the answer to reach (default: any but the original)')
    .option('--budget <n>', 'the most queries of the model for a function', count)
    .option('--timeout <seconds>', `the most time for a function (default: ${timeout})`, positive)
    .option(
      '--iterations <n>',
      'refinements of auto (10), rounds of ao (3), steps of jo (10), or candidates of random (1), learned (16) and black-box',
      count,
    )
    .option('--keep-going', 'search on after a flip, and return the edits that move the loss furthest');
  return withModelOptions(searching)
    .addOption(generatorOption)
    .optionsGroup("The paper's methods (Srikant et al., 2021):")
    .option('--step-size <x>', 'the size of the first step (default: 1 for ao, 0.5 for jo)', positive)
    .option('--smoothing <x>', 'the deviation of the noise (default: 0.01 for ao-rs and jo-rs)', notNegative)
    .option('--samples <n>', 'noisy samples in each smoothed step (default: 10)', count)
    .addOption(new Option('--loss <loss>', 'what to raise (default: cross-entropy)').choices(LOSSES))
    .optionsGroup('Options:');
}
