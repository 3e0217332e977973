import { subTokens } from './words.js';

/** The paper's F1: micro-averaged over the sets of sub-tokens in each true and predicted name. From 0 to 1. */
export class NameScore {
  functions = 0;
  private exactly = 0;
  private shared = 0;
  private words = 0;

  add(name: string, prediction: string): void {
    const [truth, said] = [new Set(subTokens(name)), new Set(subTokens(prediction))];
    this.functions++;
    this.exactly += Number(isExactMatch(name, prediction));
    this.shared += [...said].filter((word) => truth.has(word)).length;
    this.words += truth.size + said.size;
  }

  get f1(): number {
    return this.words && (2 * this.shared) / this.words;
  }

  /** The share of names predicted exactly right. */
  get exact(): number {
    return this.functions && this.exactly / this.functions;
  }
}

export function isExactMatch(name: string, prediction: string): boolean {
  return subTokens(name).join(' ') === prediction;
}
