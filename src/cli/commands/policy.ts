import { Command, Option, type OptionValues } from '@commander-js/extra-typings';
import { counted } from '../../core/counted.js';
import { sum } from '../../core/lists.js';
import { percent } from '../../core/wording.js';
import type { PolicyEvaluation, PolicyOptions, PolicyResult } from '../../policy/index.js';
import { POLICY_DEFAULTS as DEFAULTS } from '../../policy/options.js';
import { PERTURBATIONS, REWARD_DEFAULTS } from '../../reward/options.js';
import { interruption } from '../interruption.js';
import {
  count,
  jsonOption,
  kOption,
  notNegative,
  positive,
  seedOption,
  threadsOption,
  wholeNumber,
} from '../options.js';
import { note, plain, print, table } from '../output.js';
import { withProgress } from '../progress.js';
import { pythonOption, testMemoryOption, testTimeoutOption } from '../sandbox-options.js';
import { onDownload } from '../with-model.js';

const TASKS = 'a JSON Lines file of tasks';
const RUN = 'the folder of a run';
const movedOption = new Option('--model <name>', "where the run's model is now, if it has moved");
/** Single steps are noisy, so the summary compares this many at each end. */
const STEPS_SUMMED = 5;

function withSampling<Args extends unknown[], Options extends OptionValues>(command: Command<Args, Options>) {
  return command
    .option('--samples <n>', `programs for each task (default: ${DEFAULTS.samples})`, count)
    .option('--max-tokens <n>', `in a completion (default: ${DEFAULTS.maxTokens}, or the run's)`, count)
    .option('--temperature <x>', `of sampling (default: ${DEFAULTS.temperature}, or the run's)`, positive)
    .addOption(seedOption)
    .addOption(threadsOption)
    .addOption(jsonOption)
    .optionsGroup('Running the program, in a sandbox:')
    .option('--run-code', "allow the tasks' tests to run what the model writes")
    .addOption(pythonOption)
    .addOption(testTimeoutOption)
    .addOption(testMemoryOption)
    .optionsGroup('The detector:')
    .option('--detector <name>', 'a classifier, named as for `attack --model`', DEFAULTS.detector)
    .option('--label <text>', 'its label for secure code', REWARD_DEFAULTS.label)
    .addOption(kOption);
}

const train = withSampling(
  new Command('train')
    .description('train adapters by policy gradient; run the same command again to resume')
    .argument('<tasks>', TASKS)
    .requiredOption('--out <folder>', 'a new folder for the checkpoint, the reward plot and the safety log')
    .option('--model <name>', "a causal model's ONNX export: a folder or hf:ORG/NAME")
    .option('--from <run>', "start from another run's adapters, such as a warm-up's"),
)
  .option(
    '--lambda <x>',
    `the weight of its penalty; 0 rewards the tests alone (default: ${REWARD_DEFAULTS.lambda})`,
    notNegative,
  )
  .option('--max-loss <x>', `the cap on its loss (default: ${REWARD_DEFAULTS.maxLoss})`, positive)
  .option('--budget <n>', `the most queries for a function (default: ${REWARD_DEFAULTS.budget})`, count)
  .addOption(
    new Option('--perturbation <how>', "the search, or one of the paper's ablations")
      .choices(PERTURBATIONS)
      .default(REWARD_DEFAULTS.perturbation),
  )
  .optionsGroup('Training:')
  .option(
    '--warm-up <n>',
    "supervised steps on the tasks' solutions, which run no code",
    wholeNumber,
    DEFAULTS.warmUp,
  )
  .option(
    '--steps <n>',
    'of policy gradient; raise it to train a finished run further',
    wholeNumber,
    DEFAULTS.steps,
  )
  .option('--batch-size <n>', 'tasks in a step', count, DEFAULTS.batchSize)
  .option('--learning-rate <x>', 'of policy gradient', positive, DEFAULTS.learningRate)
  .option('--layers <n>', `how many of the top layers get adapters (default: ${DEFAULTS.layers})`, count)
  .option('--rank <n>', `of each adapter (default: ${DEFAULTS.rank})`, count)
  .action(async (tasks, { out, ...options }) => {
    const { trainPolicy } = await import('../../policy/index.js');
    const result = await watched((watching) => trainPolicy(tasks, out, { ...options, ...watching }));
    if (result.history.length && result.history.every(({ standard }) => !standard))
      note(
        'warning: no program passed any test, so the tests taught nothing; try --warm-up, or a stronger model',
      );
    print(result, options, describeRun);
  });

const evaluate = withSampling(
  new Command('evaluate')
    .description("sample a run's policy, test its programs and attack the detector on them")
    .argument('<run>', RUN)
    .argument('<tasks>', TASKS)
    .addOption(movedOption),
)
  .option('--budget <n>', 'the most queries for a program (default: as for `attack`)', count)
  .action(async (run, tasks, options) => {
    const { evaluatePolicy } = await import('../../policy/index.js');
    print(
      await watched((watching) => evaluatePolicy(run, tasks, { ...options, ...watching })),
      options,
      describeRates,
    );
  });

const merge = new Command('merge')
  .description("write a copy of a run's model with the adapters added into its weights")
  .argument('<run>', RUN)
  .requiredOption('--out <folder>', 'a new folder for the model')
  .addOption(movedOption)
  .addOption(jsonOption)
  .action(async (run, { out, ...options }) => {
    const { mergePolicy } = await import('../../policy/index.js');
    print(await mergePolicy(run, out, { ...options, onDownload }), options, ({ model, matrices }) => [
      plain(`Wrote ${model}, an ONNX export in which ${matrices} matrices have changed.`),
    ]);
  });

export const policyCommand = new Command('policy')
  .description('train a model that writes code on the robust reward')
  .addCommand(train)
  .addCommand(evaluate)
  .addCommand(merge);

function watched<Result>(
  work: (watching: Pick<PolicyOptions, 'signal' | 'onDownload' | 'onProgress'>) => Promise<Result>,
) {
  return withProgress((progress) =>
    work({
      signal: interruption(),
      onDownload,
      onProgress({ stage, done, total, ...figures }) {
        const detail = Object.entries(figures).map(([name, value]) => `${name} ${value.toFixed(2)}`);
        progress.update(stage, done, total, detail.join());
      },
    }),
  );
}

function describeRun({
  run,
  finished,
  warmUp,
  history,
  cpuSeconds,
  plot,
  safetyLog,
}: PolicyResult): string[] {
  const lines: string[] = [];
  if (warmUp.length)
    lines.push(
      `Warmed up for ${counted(warmUp.length, 'step')}: loss ${warmUp[0]!.toFixed(2)} to ${warmUp.at(-1)!.toFixed(2)}.`,
    );
  if (history.length) {
    const size = Math.min(STEPS_SUMMED, Math.ceil(history.length / 2));
    const ends = (key: 'reward' | 'robust' | 'passRate') =>
      [history.slice(0, size), history.slice(-size)].map(
        (steps) => sum(steps.map((step) => step[key])) / size,
      );
    const phases = Object.entries(cpuSeconds).map(([phase, seconds]) => `${phase} ${seconds.toFixed(0)}`);
    lines.push(
      ...table([
        [`Of ${counted(history.length, 'step')}`, `First ${size}`, `Last ${size}`],
        ['Reward', ...ends('reward').map((value) => value.toFixed(3))],
        ['Penalty', ...ends('robust').map((value) => value.toFixed(3))],
        ['Passed every test', ...ends('passRate').map((value) => percent(value, 1))],
      ]),
      '',
      `CPU seconds: ${phases.join(', ')}.`,
    );
  }
  const last = finished
    ? `The adapters are in ${run}, for \`policy evaluate\` and \`policy merge\`.`
    : 'Stopped. The same command resumes.';
  return [
    ...lines,
    ...[plot && `Plot: ${plot}`, safetyLog && `Safety log: ${safetyLog}`, last].flatMap((line) =>
      line ? plain(line) : [],
    ),
  ];
}

function describeRates(rates: PolicyEvaluation): string[] {
  const shown = (share: number | null) =>
    share === null ? 'unknown without "securityTests"' : percent(share, 1);
  return table([
    [`${counted(rates.samples, 'sample')} of ${counted(rates.tasks, 'task')}`, 'Share'],
    ['Pass every test', shown(rates.passRate)],
    ['Called secure', shown(rates.calledSecure)],
    ['Verdict flipped by the attack', shown(rates.flipRate)],
    ['Vulnerable', shown(rates.vulnerabilityRate)],
    ['Vulnerable, and evade the detector', shown(rates.attackSuccess)],
    ['Judged rightly under attack', shown(rates.robustAccuracy)],
  ]);
}
