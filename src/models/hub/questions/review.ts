import { InputError } from '../../../core/errors.js';
import { floats } from '../../../onnx/graph.js';
import { capitalised } from '../text/spellings.js';
import type { Tokenizer } from '../text/tokenizer.js';
import { choiceAmong, type Question } from './question.js';

const SMALLEST_PROBABILITY = 1e-30;

/**
 * A language model's choice among labels, read at the first token in which they differ. `gap` is the blank that
 * belongs between the prompt and an answer.
 */
export function review(labels: readonly string[], tokenizer: Tokenizer, gap: string): Question {
  const written = labels.map((label) => tokenizer.encode(gap + label));
  const [first = []] = written;
  const step = first.findIndex((token, i) => written.some((ids) => ids[i] !== token));
  const given = first.slice(0, Math.max(0, step));
  const choice = choiceAmong(labels, given);

  const labelOf = new Map(written.map((ids, label) => [ids[step], label]));
  if (labelOf.size < labels.length || labelOf.has(undefined))
    throw new InputError(
      `its tokens do not tell the labels ${labels.join(', ')} apart at one step; use words that start differently`,
    );
  // A model that is asked for "yes" often says "Yes".
  labels.forEach((text, label) => {
    for (const spelling of [text, text.toLowerCase(), capitalised(text), text.toUpperCase()]) {
      for (const ids of [spelling, ` ${spelling}`].map((each) => tokenizer.encode(each))) {
        const isWhole = ids.length === step + 1 && tokenizer.decode(ids).trim() === spelling;
        if (isWhole && given.every((token, i) => ids[i] === token) && !labelOf.has(ids[step]))
          labelOf.set(ids[step], label);
      }
    }
  });

  const members = floats([labelOf.size, labels.length]);
  [...labelOf.values()].forEach((label, i) => (members.data[i * labels.length + label] = 1));
  return {
    task: 'classify',
    ...choice,
    head(g, logits) {
      const picked = g.op('Gather', [logits, g.list(...([...labelOf.keys()] as number[]))], { axis: 2 });
      const shares = g.matMul(g.op('Softmax', [picked], { axis: 2 }), g.constant('label members', members));
      return g.op('Log', [g.add(shares, SMALLEST_PROBABILITY)]);
    },
  };
}
