import { memo } from '../../../core/memo.js';
import type { Gradients } from '../../model.js';
import { Spellings } from '../text/spellings.js';
import { TokenRelaxation } from './relaxation.js';
import type { Twin } from './twin.js';

/** Throws an error that names the operators without a gradient rule. */
export function gradientsOf(twin: Twin): Gradients {
  twin.requireRules();
  const { reader, question } = twin.asking;
  // Attacks on many functions pass the same list, which is slow to tokenise.
  const spellingsOf = memo((words: readonly string[]) => new Spellings(reader.tokenizer, words));
  return {
    relax: (words, answer) => new TokenRelaxation(twin, spellingsOf(words), question.answerOf(answer)),

    async neighbourhood(program, text) {
      const row = { program, ids: reader.read(program).ids };
      const answer = question.answerOf(text);
      return {
        embeddings: twin.embed(row.ids),
        gradient: (await twin.gradients([row], answer, 'cross-entropy'))[0]!,
        score: (points) =>
          twin.score(
            points.map((embeddings) => ({ ...row, embeddings })),
            answer,
          ),
      };
    },
  };
}
