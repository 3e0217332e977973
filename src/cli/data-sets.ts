// What the commands that read JSON Lines data sets share.
import { InvalidArgumentError, type Command, type OptionValues } from '@commander-js/extra-typings';
import { groupBy } from '../core/collections.js';
import { counted } from '../core/counted.js';

const MOST_RECORDS_NAMED = 5;

export function withDataSetOptions<Args extends unknown[], Options extends OptionValues>(
  command: Command<Args, Options>,
) {
  return command
    .optionsGroup('Data sets:')
    .option('--code-field <name>', 'the field that holds the code (default: code)')
    .option('--label-field <name>', 'the field that holds the right answer (default: label)')
    .option(
      '--language-field <name>',
      "the field that holds the language, or a file's name (default: language)",
    )
    .option('--language <name>', 'the language of records that state none')
    .option('--label-map <a=x,b=y>', "the model's answer for each label, as in 0=safe,1=vulnerable", pairs);
}

function pairs(text: string): Record<string, string> {
  const entries = text.split(',').map((pair) => pair.split('=').map((side) => side.trim()));
  if (entries.some((sides) => sides.length !== 2 || sides.includes('')))
    throw new InvalidArgumentError('Expected pairs such as 0=safe,1=vulnerable.');
  return Object.fromEntries(entries as [string, string][]);
}

/** Every file is named, but only the first few records of a data set. */
export function abridged(messages: readonly string[]): string[] {
  const groups = groupBy(messages, (message) => /^(.*?\.(jsonl|ndjson)):\d/i.exec(message)?.[1] ?? message);
  return [...groups].flatMap(([dataSet, group]) => {
    const rest = group.splice(MOST_RECORDS_NAMED).length;
    return rest
      ? [...group, `${dataSet}: skipped ${counted(rest, 'more record')}, which --json lists`]
      : group;
  });
}
