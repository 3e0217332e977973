import { EditSpace } from '../../src/attack/edit-space.js';
import { usableSites } from '../../src/attack/usable-sites.js';
import { range } from '../../src/core/lists.js';
import { wordListOf } from '../../src/core/word-list.js';
import { subTokens } from '../../src/core/words.js';
import type { StoredSummarizer } from '../../src/models/folder.js';
import type { Model } from '../../src/models/index.js';
import { fills } from '../../src/models/mixing.js';
import { tokenize } from '../../src/models/words/tokenize.js';
import { BOUNDARY } from '../../src/models/words/vocabulary.js';
import type { Drawn } from '../functions.js';
import { PAPER_SITES } from '../paper/studies.js';

/** One function as PyTorch gets it, with the same sites and words, and our own gradient at its first site. */
export async function jobFor(
  subject: Drawn,
  model: Model,
  stored: StoredSummarizer,
  words: readonly string[],
) {
  const space = new EditSpace(
    subject.parsed,
    subject.fn,
    usableSites(subject, model, words, PAPER_SITES),
    wordListOf(words),
  );
  const idOf = (word: string) => stored.vocabulary.wordId(word);
  const blends = space.searchSites.map(({ choices }, site) => {
    const weights = new Float32Array(words.length);
    for (const word of choices) weights[word] = 1 / choices.length;
    return space.blend({ moves: [], mixtures: [{ site, weights }] });
  });
  const sites = blends.map(({ program, holes }, site) => {
    const tokens = tokenize(program, stored.limits.maxTokens);
    return {
      ids: tokens.map(({ word }) => idOf(word)),
      places: range(tokens.length).filter((i) => fills(tokens[i]!, holes[0]!)),
      words: space.searchSites[site]!.choices.map((word) => idOf(words[word]!)),
    };
  });
  const name = subTokens(subject.fn.name);
  const slopes = await model.gradients!.relax(words, name.join(' ')).slopes([blends[0]!], 'cross-entropy');
  return {
    name: [BOUNDARY, ...name, BOUNDARY].map(idOf),
    sites,
    slope: space.searchSites[0]!.choices.map((word) => slopes[0]![0]!.weights[word]!),
  };
}
