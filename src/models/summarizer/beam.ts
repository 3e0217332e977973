import { rankedBy } from '../../core/lists.js';
import type { Prediction } from '../../core/results.js';
import type { Program } from '../../core/source.js';
import type { Network } from './network.js';
import { BOUNDARY } from '../words/vocabulary.js';

interface Name {
  readonly words: readonly string[];
  readonly confidence: number;
  readonly ended: boolean;
}

/** The likeliest names by a beam search as wide as `count`, under the rules of greedy decoding. */
export async function likeliestNames(
  network: Network,
  program: Program,
  count: number,
): Promise<Prediction[]> {
  const decode = await network.encode([network.read(program)]);

  async function continuations(name: Name): Promise<Name[]> {
    if (name.ended) return [name];
    const [steps] = await decode([name.words]);
    const taken: string[] = [];
    const longer: Name[] = [];
    while (taken.length < count) {
      const { word, probability } = network.chooser.next(steps!, name.words, ...taken);
      if (probability === 0) break;
      taken.push(word);
      const ended = word === BOUNDARY;
      const words = ended ? name.words : [...name.words, word];
      longer.push({ words, confidence: name.confidence * probability, ended });
    }
    return longer;
  }

  let beam: Name[] = [{ words: [], confidence: 1, ended: false }];
  while (beam.some(({ ended }) => !ended)) {
    const grown: Name[] = [];
    for (const name of beam) grown.push(...(await continuations(name)));
    beam = rankedBy(grown, ({ confidence }) => confidence).slice(0, count);
  }
  return beam.map(({ words, confidence }) => ({ prediction: words.join(' '), confidence }));
}
