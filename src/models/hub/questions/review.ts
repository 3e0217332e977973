import { LEAST_SHARE_OF_LABELS } from '../../../core/answers.js';
import { InputError } from '../../../core/errors.js';
import { argMax, sum } from '../../../core/lists.js';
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
  // A model that is asked for "yes" often says "Yes". A spelling's first token counts if it begins no other label.
  labels.forEach((text, label) => {
    for (const spelling of [text, text.toLowerCase(), capitalised(text), text.toUpperCase()]) {
      for (const ids of [spelling, ` ${spelling}`].map((each) => tokenizer.encode(each))) {
        const start = tokenizer
          .decode(ids.slice(0, step + 1))
          .trim()
          .toLowerCase();
        const begun = labels.filter((each) => each.toLowerCase().startsWith(start));
        const isOwn = ids.length > step && begun.length === 1 && begun[0] === text;
        if (isOwn && given.every((token, i) => ids[i] === token) && !labelOf.has(ids[step]))
          labelOf.set(ids[step], label);
      }
    }
  });
  const tokens = [...labelOf.keys()] as number[];

  const members = floats([labelOf.size, labels.length]);
  [...labelOf.values()].forEach((label, i) => (members.data[i * labels.length + label] = 1));
  return {
    task: 'classify',
    ...choice,
    noteOn({ data }) {
      const top = data[argMax(data)]!;
      const weights = Array.from(data, (logit) => Math.exp(logit - top));
      const share = sum(tokens.map((token) => weights[token]!)) / sum(weights);
      if (share >= LEAST_SHARE_OF_LABELS) return undefined;
      return (
        `On a sample function the labels have only ${(100 * share).toFixed(1)}% of the model's probability, ` +
        'so its choice among them may mean little. Check the prompt.'
      );
    },
    head(g, logits) {
      const picked = g.op('Gather', [logits, g.list(...tokens)], { axis: 2 });
      const shares = g.matMul(g.op('Softmax', [picked], { axis: 2 }), g.constant('label members', members));
      return g.op('Log', [g.add(shares, SMALLEST_PROBABILITY)]);
    },
  };
}
