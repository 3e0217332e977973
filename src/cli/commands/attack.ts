import { Command } from '@commander-js/extra-typings';
import { colors } from '../colors.js';
import { counted } from '../../core/counted.js';
import { describeRun } from '../../core/describe-run.js';
import { readSource } from '../../core/read-source.js';
import type { AttackResult, Verdict } from '../../core/results.js';
import type { SourceFile } from '../../core/source.js';
import { percent } from '../../core/wording.js';
import { describeVariant } from '../describe-edits.js';
import { examples } from '../help.js';
import { interruption } from '../interruption.js';
import { functionOption, lineOption, withAttackOptions } from '../options.js';
import { plain, print } from '../output.js';
import { withModel } from '../with-model.js';

export const attackCommand = withAttackOptions(
  new Command('attack')
    .description("find the smallest safe edit that changes the model's answer for one function")
    .argument(
      '<file>',
      'Python, Java, JavaScript or TypeScript; its first function is attacked unless another is picked, and the file is not changed',
    )
    .addOption(functionOption)
    .addOption(lineOption),
  'none',
)
  .addHelpText(
    'after',
    examples(
      'attack app.py --function load_config --kinds rename -k 3',
      'attack app.py --line 40 --target "delete user" -k 5',
      'attack app.py --model "cmd:python model.py"',
    ),
  )
  .action(async (path, options) => {
    const file = await readSource(path);
    const { attack } = await import('../../attack/index.js');
    const result = await withModel({ ...options, quickStart: true }, (model) =>
      attack(file, model, { ...options, signal: interruption() }),
    );
    print(result, options, () => describe(file, result));
  });

const EARLY_ENDS: Partial<Record<AttackResult['stopped'], string>> = {
  budget: 'the budget ran out',
  timeout: 'the time ran out',
  cancelled: 'the interruption',
};

function headline(file: SourceFile, { flipped, edits, stopped, ...result }: AttackResult): string {
  const place = plain(`${result.function} (${file.path}:${result.line})`);
  const end = EARLY_ENDS[stopped];
  if (flipped && !edits.length) return `The model already gives the target for ${place}.`;
  if (flipped) {
    const caveat = end ? ` Fewer may do, but not all were tried before ${end}.` : '';
    return colors.green(`Flipped ${place} with ${counted(edits.length, 'edit')}.`) + caveat;
  }
  const why =
    stopped === 'unnoticed'
      ? ': no edit of the chosen kinds changes what the model reads'
      : end
        ? ` before ${end}`
        : '';
  return colors.yellow(`No flip found for ${place}${why}.${edits.length ? ' The closest attempt:' : ''}`);
}

function describe(file: SourceFile, result: AttackResult): string[] {
  const { before, after, edits, unseen, note } = result;
  const answer = ({ prediction, confidence }: Verdict) =>
    `${colors.bold(`"${plain(prediction)}"`)} ${percent(confidence)}`;
  return [
    headline(file, result),
    `  ${answer(before)}${edits.length ? ` → ${answer(after)}` : ''}`,
    ...(edits.length ? describeVariant(file, result) : []),
    '',
    ...(unseen
      ? [
          `The model did not see the last ${counted(unseen.tokens, 'token')}, from line ${unseen.fromLine} on.`,
        ]
      : []),
    ...(note ? [plain(note)] : []),
    colors.dim(plain(describeRun(result))),
  ];
}
