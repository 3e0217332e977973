import { InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { join } from 'node:path';
import { factsOf } from '../../audit/describe.js';
import { groupBy } from '../../core/collections.js';
import { counted } from '../../core/counted.js';
import { interruption } from '../interruption.js';
import { attackingCommand, count, wholeNumber } from '../options.js';
import { note, print, table } from '../output.js';
import { withProgress } from '../progress.js';
import { onDownload } from '../with-model.js';

const GATE_FAILED = 1;
const MOST_RECORDS_NAMED = 5;
const SEARCH_OPTIONS =
  'k kinds allowUnproven words method budget timeout keepGoing iterations stepSize smoothing samples loss violationSample';

export const auditCommand = attackingCommand('audit')
  .description('attack many functions, and say how brittle the model is')
  .argument('[paths...]', 'files, folders and JSON Lines data sets')
  .optionsGroup('The audit:')
  .option('--out <folder>', 'for results and reports; the same command resumes an audit there')
  .option('--restart', 'discard the audit that --out holds')
  .option('--limit <n>', 'the most functions attacked, drawn by the seed', count)
  .option('--only-correct', 'attack only the functions that the model gets exactly right')
  .option('--max-flip-rate <share>', 'exit with 1 if more than this share, from 0 to 1, flips', share)
  .option('--no-control', 'do not check the gradients against random and black-box search')
  .option(
    '--violation-sample <n>',
    'functions drawn for the violation rate (300 or the limit; 0 for a command or a URL)',
    wholeNumber,
  )
  .addOption(
    new Option('--replay <folder>', "try another audit's flips on this model, with no search").conflicts(
      SEARCH_OPTIONS.split(' '),
    ),
  )
  .option('--queue <url>', 'leave the work to `misnomer worker`s, through redis://HOST:PORT')
  .option('--wait <seconds>', 'how long the queue may be without a worker (60)', count)
  .optionsGroup('Data sets:')
  .option('--code-field <name>', 'the field that holds the code (code)')
  .option('--label-field <name>', 'the field that holds the right answer (label)')
  .option('--language-field <name>', "the field that holds the language, or a file's name (language)")
  .option('--language <name>', 'the language of records that state none')
  .option('--label-map <a=x,b=y>', "the model's answer for each label, as in 0=safe,1=vulnerable", pairs)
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

function share(text: string): number {
  if (!text.trim() || !(Number(text) >= 0 && Number(text) <= 1))
    throw new InvalidArgumentError('Expected a number from 0 to 1.');
  return Number(text);
}

function pairs(text: string): Record<string, string> {
  const entries = text.split(',').map((pair) => pair.split('=').map((side) => side.trim()));
  if (entries.some((sides) => sides.length !== 2 || sides.includes('')))
    throw new InvalidArgumentError('Expected pairs such as 0=safe,1=vulnerable.');
  return Object.fromEntries(entries as [string, string][]);
}

/** Every file is named, but only the first few records of a data set. */
function abridged(messages: readonly string[]): string[] {
  const groups = groupBy(messages, (message) => /^(.*?\.(jsonl|ndjson)):\d/i.exec(message)?.[1] ?? message);
  return [...groups].flatMap(([dataSet, group]) => {
    const rest = group.splice(MOST_RECORDS_NAMED).length;
    return rest
      ? [...group, `${dataSet}: skipped ${counted(rest, 'more record')}, which --json lists`]
      : group;
  });
}
