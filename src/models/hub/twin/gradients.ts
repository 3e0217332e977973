import type { Lazy } from '../../../core/lazy.js';
import { memo } from '../../../core/memo.js';
import type { Gradients } from '../../model.js';
import type { Asking } from '../questions/ask.js';
import { Spellings } from '../text/spellings.js';
import { TokenRelaxation } from './relaxation.js';
import type { Twin } from './twin.js';

export function gradientsOf(lazyTwin: Lazy<Twin>, { reader, question }: Asking): Gradients {
  // Attacks on many functions pass the same list, which is slow to tokenise.
  const spellingsOf = memo((words: readonly string[]) => new Spellings(reader.tokenizer, words));
  return {
    relax(words, text) {
      const answer = question.answerOf(text);
      const relaxation = async () => new TokenRelaxation(await lazyTwin.get(), spellingsOf(words), answer);
      return {
        losses: async (blends, loss) => (await relaxation()).losses(blends, loss),
        slopes: async (blends, loss) => (await relaxation()).slopes(blends, loss),
      };
    },

    async neighbourhood(program, text) {
      const twin = await lazyTwin.get();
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
