import { NameScore } from '../core/f1.js';
import { chunks } from '../core/lists.js';
import { Random } from '../core/random.js';
import type { Model } from '../models/index.js';
import { loadSplit } from './corpus/format.js';
import type { Split } from './corpus/project.js';

export interface LanguageScore {
  language: string;
  functions: number;
  f1: number;
  exact: number;
  f1WithoutConstructors: number;
}

/** Scores a summarizer on one split of a corpus, with at most `limit` functions, drawn at random, for each language. */
export async function evaluate(
  model: Model,
  corpus: string,
  split: Split,
  limit = Infinity,
): Promise<LanguageScore[]> {
  const all = new Random(0).shuffled(await loadSplit(corpus, split));
  const scores: LanguageScore[] = [];
  for (const language of [...new Set(all.map((fn) => fn.language))].sort()) {
    const [whole, ordinary] = [new NameScore(), new NameScore()];
    for (const functions of chunks(all.filter((fn) => fn.language === language).slice(0, limit), 2048)) {
      const predictions = await model.predict(functions);
      functions.forEach(({ name, isConstructor }, i) => {
        for (const score of isConstructor ? [whole] : [whole, ordinary])
          score.add(name, predictions[i]!.prediction);
      });
    }
    scores.push({
      language,
      functions: whole.functions,
      f1: whole.f1,
      exact: whole.exact,
      f1WithoutConstructors: ordinary.f1,
    });
  }
  return scores;
}
