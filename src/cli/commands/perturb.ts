import { Command } from '@commander-js/extra-typings';
import { colors } from '../colors.js';
import { counted } from '../../core/counted.js';
import { readSource } from '../../core/read-source.js';
import { describeVariant } from '../describe-edits.js';
import {
  count,
  functionOption,
  jsonOption,
  kindsOption,
  kOption,
  lineOption,
  seedOption,
  unprovenOption,
  wordsOption,
} from '../options.js';
import { note, print } from '../output.js';
import { noteSyntaxError } from '../syntax-errors.js';

export const perturbCommand = new Command('perturb')
  .description('print a copy of a file with random safe edits in every function; needs no model')
  .argument('<file>', 'Python, Java, JavaScript or TypeScript')
  .option('--count <n>', 'how many variants to make', count, 1)
  .addOption(functionOption)
  .addOption(lineOption)
  .addOption(kOption)
  .addOption(kindsOption)
  .addOption(unprovenOption)
  .addOption(wordsOption)
  .addOption(seedOption)
  .addOption(jsonOption)
  .action(async (path, options) => {
    const { perturb } = await import('../../transforms/index.js');
    const file = await readSource(path);
    const result = await perturb(file, options);
    for (const reason of new Set(result.variants.flatMap(({ withheld = [] }) => withheld)))
      note(`${path}: edits withheld: ${reason}`);
    noteSyntaxError(path, result);
    if (result.variants.every(({ edits }) => edits.length === 0))
      note(
        `${path}: no edit could be made${options.words ? ' with the given words' : ''}; see \`misnomer sites\``,
      );
    print(result, options, ({ variants }) =>
      variants.flatMap((variant, i) => [
        colors.bold(`Variant ${i + 1}: ${counted(variant.edits.length, 'edit')}`),
        ...(variant.edits.length ? describeVariant(file, variant) : []),
        '',
      ]),
    );
  });
