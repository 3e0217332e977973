import { Command, Option } from '@commander-js/extra-typings';
import { join } from 'node:path';
import { factsOf } from '../../audit/describe.js';
import { abridged, withDataSetOptions } from '../data-sets.js';
import { examples } from '../help.js';
import { interruption } from '../interruption.js';
import { count, share, wholeNumber, withAttackOptions } from '../options.js';
import { note, print, table } from '../output.js';
import { withProgress } from '../progress.js';
import { onDownload } from '../with-model.js';

const GATE_FAILED = 1;
const SEARCH_OPTIONS =
  'k kinds allowUnproven words method budget timeout keepGoing iterations stepSize smoothing samples loss violationSample';

export const auditCommand = withDataSetOptions(
  withAttackOptions(
    new Command('audit')
      .description('attack many functions, and say how brittle the model is')
      .argument('[paths...]', 'source files and folders, JSON Lines data sets, or a corpus (its test split)')
      .optionsGroup('The audit:')
      .option('--out <folder>', 'for results and reports; the same command resumes an audit there')
      .option('--restart', 'discard the audit that --out holds')
      .option('--limit <n>', 'the most functions attacked, drawn by the seed', count)
      .option('--sample <n>', 'read only this many of the files and records, drawn by the seed', count)
      .option('--only-correct', 'attack only the functions that the model gets exactly right')
      .option('--max-flip-rate <share>', 'exit with 1 if more than this share, from 0 to 1, flips', share)
      .option('--no-control', 'do not check the gradients against random and black-box search')
      .option(
        '--violation-sample <n>',
        'how many functions to reorder, to see whether the answer changes (default: 300 or the limit; 0 for a command or a URL)',
        wholeNumber,
      )
      .addOption(
        new Option('--replay <folder>', "try another audit's flips on this model, with no search").conflicts(
          SEARCH_OPTIONS.split(' '),
        ),
      )
      .option('--queue <url>', 'leave the work to `misnomer worker`s, through redis://HOST:PORT')
      .option('--wait <seconds>', 'how long the queue may be without a worker (default: 60)', count),
    '120',
  ),
)
  .addHelpText(
    'after',
    examples(
      'audit src --out audit -k 3',
      'audit src --limit 200 --max-flip-rate 0.3',
      'audit test.jsonl --code-field func --language java --model ./my-model',
    ),
  )
  .action(async (paths, options) => {
    const { audit } = await import('../../audit/audit.js');
    const summary = await withProgress((progress) =>
      audit(paths, {
        ...options,
        signal: interruption(),
        onProgress: ({ stage, done, total }) => progress.update(stage, done, total),
        onNotice: note,
        onDownload,
      }),
    );
    for (const message of abridged(summary.skipped)) note(message);
    for (const message of summary.warnings) note(`warning: ${message}`);
    const report = options.out === undefined ? [] : [['Report', join(options.out, 'report.html')]];
    print(summary, options, () => table([...factsOf(summary), ...report], false));
    if (summary.gate?.passed === false) {
      if (options.json) note(`the gate failed: ${summary.gate.reason}`);
      process.exitCode ??= GATE_FAILED;
    }
  });
