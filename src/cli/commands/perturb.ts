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

export const perturbCommand = new Command('perturb')
  .description('make random safe edits to every function, with no model')
  .argument('<file>')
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
    print(result, options, ({ variants }) =>
      variants.flatMap((variant, i) => [
        colors.bold(`Variant ${i + 1}: ${counted(variant.edits.length, 'edit')}`),
        ...(variant.edits.length ? describeVariant(file, variant) : []),
        '',
      ]),
    );
  });
