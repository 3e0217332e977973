import { type Memento, window } from 'vscode';
import { counted } from '../../core/counted.js';
import { InputError } from '../../core/errors.js';
import { type Kind, KINDS } from '../../core/kinds.js';
import { METHOD_SUMMARIES, type MethodName } from '../../core/methods.js';
import { type Abilities, canRun } from '../../protocol/abilities.js';
import type { AttackSettings } from '../../protocol/engine.js';
import { orCancel } from '../outcome.js';
import { withoutIcons } from '../wording.js';

export type Search = Pick<AttackSettings, 'kinds' | 'k' | 'method'>;

const LAST_SEARCH = 'last search';

const KIND_EXAMPLES: Record<Kind, string> = {
  'rename-local': 'A new name for a local variable',
  'rename-parameter': 'A new name, where no caller uses the old',
  'alias-parameter': 'new = old at the top, with the uses renamed',
  'rename-field': 'A new name for a field, across the file',
  'replace-boolean': 'A comparison in place of true or false',
  'insert-dead-code': 'A statement that never runs',
  'insert-print': 'A print. Never proven, since it changes the output',
  'insert-comment': 'A comment',
  whitespace: 'Blanks and blank lines',
  reorder: 'Independent statements in another order',
  'loop-exchange': 'for as while, or while as for',
  'branch-swap': 'if and else exchanged, with the test negated',
};

/** Each question starts on its last answer, so that Enter three times repeats a search. */
export async function askSearch(defaults: Search, memory: Memento, abilities?: Abilities): Promise<Search> {
  const last = memory.get<Search>(LAST_SEARCH, defaults);
  const title = (step: number) => `Find Adversarial Edits (${step}/3)`;
  const kinds = orCancel(
    await window.showQuickPick(
      KINDS.map((label) => ({
        label,
        description: KIND_EXAMPLES[label],
        picked: last.kinds.includes(label),
      })),
      { title: title(1), placeHolder: 'The kinds of edit to try', canPickMany: true },
    ),
  ).map(({ label }) => label);
  if (!kinds.length) throw new InputError('Choose at least one kind of edit.');

  const k = Number(
    orCancel(
      await window.showInputBox({
        title: title(2),
        prompt: `The most edits to make, from the ${counted(kinds.length, 'kind')} chosen`,
        value: String(last.k),
        validateInput: (text) =>
          /^\s*[1-9]\d{0,5}\s*$/.test(text) ? undefined : 'Give a whole number above 0.',
      }),
    ),
  );

  const methods = new Set([last.method ?? 'auto', ...(Object.keys(METHOD_SUMMARIES) as MethodName[])]);
  const offered = [...methods].filter((name) => !abilities || name === 'auto' || canRun(name, abilities));
  const { label: method } = orCancel(
    await window.showQuickPick(
      offered.map((label) => ({ label, description: METHOD_SUMMARIES[label] })),
      { title: title(3), placeHolder: 'The search method' },
    ),
  );
  await memory.update(LAST_SEARCH, { kinds, k, method });
  return { kinds, k, method };
}

export async function askTarget(labels?: readonly string[]): Promise<string> {
  const title = 'Make the Model Say…';
  if (labels) {
    const items = labels.map((answer) => ({ label: withoutIcons(answer), answer }));
    return orCancel(await window.showQuickPick(items, { title, placeHolder: 'The label to reach' })).answer;
  }
  const target = await window.showInputBox({
    title,
    prompt: 'The answer to reach: a function’s name such as “delete file”, or one of the model’s labels',
    validateInput: (text) => (text.trim() ? undefined : 'Type an answer.'),
  });
  return orCancel(target).trim();
}
