import { InputError } from '../../../core/errors.js';
import { range } from '../../../core/lists.js';
import type { Configs } from '../files/configs.js';
import type { Settings } from '../files/manifest.js';
import { choiceAmong, type Question } from './question.js';

/** `dims` are those of the network's output for one text. */
export function classification(dims: readonly number[], { config }: Configs, settings: Settings): Question {
  const [, count = 0] = dims;
  if (dims.length !== 2) throw new InputError('its output is not one score for each label');
  if (count > 1 && /multi_label|regression/.test(config.problem_type ?? ''))
    throw new InputError(`its problem_type is ${config.problem_type!}, so it has no single label to flip`);
  // One logit is the odds of the second label.
  const own =
    count === 1 ? ['negative', 'positive'] : range(count).map((i) => config.id2label?.[i] ?? `LABEL_${i}`);
  const { labels = own } = settings;
  if (labels.length !== own.length)
    throw new InputError(
      `it has ${own.length} labels (${own.join(', ')}), and ${labels.length} names were given`,
    );
  // The same names in another order would swap what the answers mean.
  if (labels.some((label, i) => own.includes(label) && label !== own[i]))
    throw new InputError(`its labels come in the order ${own.join(', ')}`);
  return {
    task: 'classify',
    ...choiceAmong(labels),
    head: (g, logits) => g.unsqueeze(count === 1 ? g.concat([g.zerosLike(logits), logits], 1) : logits, 1),
  };
}
