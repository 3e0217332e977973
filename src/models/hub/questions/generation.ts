import { LRUCache } from 'lru-cache';
import { counted } from '../../../core/counted.js';
import { InputError } from '../../../core/errors.js';
import { argMax, sum } from '../../../core/lists.js';
import type { Prediction } from '../../../core/results.js';
import type { Answer, Network } from '../network/network.js';
import type { Tokenizer } from '../text/tokenizer.js';
import type { Question } from './question.js';

export interface Ending {
  readonly maxNewTokens: number;
  readonly endTokens: readonly number[];
  /** A plain language model goes on for ever, so its answer is one line. */
  readonly isOneLine: boolean;
}

/** An attack scores only answers that were predicted just before. */
const MOST_REMEMBERED = 1024;

/** Free text, by greedy decoding. `gap` is the blank that belongs between the prompt and an answer. */
export function generation(network: Network, tokenizer: Tokenizer, gap: string, ending: Ending): Question {
  const { maxNewTokens, endTokens, isOneLine } = ending;
  /** A text does not always tokenise to the tokens that wrote it, and only those have its margin. */
  const said = new LRUCache<string, readonly number[]>({ max: MOST_REMEMBERED });
  const linesOf = (tokens: readonly number[]) => {
    const text = tokenizer.decode(tokens.filter((token) => !endTokens.includes(token))).trimStart();
    return isOneLine ? text.split('\n') : [text];
  };
  const textOf = (tokens: readonly number[]) => linesOf(tokens)[0]!.trimEnd();
  const answerFrom = (choices: readonly number[]): Answer => ({ given: choices.slice(0, -1), choices });
  const tokensOf = (text: string) => tokenizer.encode(text && gap + text);

  async function write(ids: readonly number[]): Promise<Prediction> {
    const steps = network.decode(ids);
    const tokens: number[] = [];
    let confidence = 1;
    do {
      const { value: logits } = await steps.next(tokens.at(-1)!);
      const token = argMax(logits);
      confidence /= sum(logits.map((logit) => Math.exp(logit - logits[token]!)));
      tokens.push(token);
    } while (
      tokens.length < maxNewTokens &&
      !endTokens.includes(tokens.at(-1)!) &&
      linesOf(tokens).length === 1
    );
    const prediction = textOf(tokens);
    said.set(prediction, tokens);
    return { prediction, confidence };
  }

  return {
    task: 'generate',
    facts: { Answer: `greedy, ${isOneLine ? 'one line, ' : ''}at most ${counted(maxNewTokens, 'token')}` },
    answers: write,
    sample: answerFrom([1, 2, 3].slice(0, maxNewTokens)),
    head: (_, logits) => logits,
    normalize(answer) {
      const text = answer.trim();
      if (isOneLine && text.includes('\n'))
        throw new InputError(`the model cannot say "${answer}": its answer is one line`);
      if (tokensOf(text).length > maxNewTokens)
        throw new InputError(
          `the model cannot say "${answer}" in ${counted(maxNewTokens, 'token')}; a manifest may raise "maxNewTokens"`,
        );
      const written = textOf(tokensOf(text));
      if (written.replace(/\s/g, '').toLowerCase() !== text.replace(/\s/g, '').toLowerCase())
        throw new InputError(`the model cannot say "${answer}": its tokens write that as "${written}"`);
      return written;
    },
    answerOf(answer) {
      const end = isOneLine ? tokenizer.encode('\n').slice(-1) : endTokens.slice(0, 1);
      return answerFrom(said.get(answer) ?? [...tokensOf(answer), ...end].slice(0, maxNewTokens));
    },
  };
}
