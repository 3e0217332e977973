import { Command, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { InputError } from '../../core/errors.js';
import { readSource } from '../../core/read-source.js';
import type { Reward } from '../../reward/index.js';
import { PERTURBATIONS, REWARD_DEFAULTS } from '../../reward/options.js';
import { colors } from '../colors.js';
import { describeVariant } from '../describe-edits.js';
import { examples } from '../help.js';
import { interruption } from '../interruption.js';
import {
  count,
  jsonOption,
  generatorOption,
  kindsOption,
  kOption,
  notNegative,
  positive,
  seedOption,
  wholeNumber,
  withModelOptions,
} from '../options.js';
import { note, plain, print, table } from '../output.js';
import { pythonOption, testMemoryOption, testTimeoutOption } from '../sandbox-options.js';
import { withModel } from '../with-model.js';

const HIGHEST_PORT = 65535;

function port(text: string): number {
  if (wholeNumber(text) > HIGHEST_PORT) throw new InvalidArgumentError(`Expected at most ${HIGHEST_PORT}.`);
  return Number(text);
}

export const rewardCommand = withModelOptions(
  new Command('reward')
    .description(
      'score a program for reinforcement learning: its standard reward, ' +
        "less lambda times a security detector's loss under the worst safe edit",
    )
    .argument('[file]', 'the program; leave it out with --serve')
    .option('--lambda <x>', "the weight of the detector's loss", notNegative, REWARD_DEFAULTS.lambda)
    .addOption(
      new Option('--standard <r>', 'the reward for doing the job (default: 0)')
        .argParser(notNegative)
        .conflicts('tests'),
    )
    .option('--label <label>', "the model's label for secure code", REWARD_DEFAULTS.label as string)
    .option(
      '--max-loss <x>',
      'the cap on the loss, and the loss of code that does not parse',
      positive,
      REWARD_DEFAULTS.maxLoss,
    )
    .option('--budget <n>', 'the most queries for a function', count, REWARD_DEFAULTS.budget)
    .addOption(kOption)
    .addOption(kindsOption)
    .addOption(
      new Option(
        '--perturbation <how>',
        'how the worst edit is found: by the search, or by an ablation of it',
      )
        .choices(PERTURBATIONS)
        .default(REWARD_DEFAULTS.perturbation),
    )
    .option('--log <file>', 'append the verdicts, as written and at worst, to this JSON Lines file')
    .addOption(seedOption)
    .addOption(jsonOption),
  'detector',
)
  .addOption(generatorOption)
  .optionsGroup('Running the program, in a sandbox:')
  .option('--tests <file>', 'Python asserts and test functions; the share that pass is the standard reward')
  .addOption(pythonOption)
  .addOption(testTimeoutOption)
  .addOption(testMemoryOption)
  .optionsGroup('The batch service:')
  .addOption(new Option('--serve', 'answer lines of JSON on stdin').conflicts(['standard', 'tests']))
  .addOption(
    new Option('--port <n>', 'serve HTTP on 127.0.0.1 instead; 0 takes a free port')
      .argParser(port)
      .implies({ serve: true }),
  )
  .option('--run-tests', 'run the tests that requests bring')
  .addHelpText(
    'after',
    examples('reward app.py --lambda 0.5 --standard 1', 'reward app.py --tests test_app.py'),
  )
  .action(async (path, options) => {
    if ((path === undefined) !== Boolean(options.serve))
      throw new InputError('give either a file or --serve');
    if (options.runTests && !options.serve)
      throw new InputError('--run-tests is for --serve; for a file, give --tests');
    const file = path === undefined ? undefined : await readSource(path);
    const tests = options.tests === undefined ? undefined : (await readSource(options.tests)).text;
    const sandbox = tests !== undefined || options.runTests ? await openSandbox(options) : undefined;
    await withModel(options, async (model) => {
      const settings = { ...options, tests, sandbox, signal: interruption() };
      if (file) {
        const { reward } = await import('../../reward/reward.js');
        const result = await reward(file, model, settings);
        print(result, options, () => describe(file.path, result, options.label));
        return;
      }
      const { answererFor, serveHttp, serveStdio } = await import('../../reward/service/index.js');
      const answer = await answererFor(model, settings);
      if (options.port === undefined) return serveStdio(answer, settings.signal);
      const onListening = (url: string) => {
        if (options.json) console.log(JSON.stringify({ url }));
        else note(`listening at ${url}`);
      };
      return serveHttp(answer, {
        port: options.port,
        isPrivate: Boolean(sandbox),
        signal: settings.signal,
        onListening,
      });
    });
  });

async function openSandbox(options: { python: string; testTimeout: number; testMemory: number }) {
  const { Sandbox } = await import('../../reward/sandbox/sandbox.js');
  return Sandbox.open({
    python: options.python,
    seconds: options.testTimeout,
    megabytes: options.testMemory,
  });
}

function describe(path: string, result: Reward, label: string): string[] {
  const { total, standard, lambda, original, worst, fault, tests } = result;
  const figure = (value: number) => value.toFixed(3);
  const sum = `${colors.bold(`Reward ${figure(total)}`)} = ${figure(standard)} - ${lambda} × ${figure(worst.loss)}`;
  if (fault) return [sum, colors.yellow(plain(`${path} gets the lowest reward: ${fault}`))];
  const row = (name: string, phase: Reward['worst']) => [
    name,
    figure(phase.loss),
    phase.secure ? label : `not ${label}`,
    phase.function ?? 'outside any function',
  ];
  return [
    sum,
    ...(tests ? [`${tests.passed} of ${tests.total} tests passed.`] : []),
    ...(tests?.errors.flatMap((error, i) => (error === null ? [] : plain(`  test ${i + 1}: ${error}`))) ??
      []),
    '',
    ...table([['', 'Loss', 'Verdict', 'Highest in'], row('As written', original), row('At worst', worst)]),
    ...(worst.stripped ? ['', 'It fares worse without its comments and idle code.'] : []),
    ...(worst.edits.length || worst.stripped
      ? ['', ...describeVariant({ path, text: original.source }, worst)]
      : []),
  ];
}
