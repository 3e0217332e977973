import { argMax, range, rankedBy } from '../core/lists.js';
import type { Candidate, Move, Problem } from './problem.js';

/** Words come commonest first, and models know the common ones best. This many count as about equally common. */
const COMMON_WORDS = 20;
/** In standard deviations of a site's gains: what a word must promise, to be preferred to an unknown one. */
const PROMISING = 0.6;

interface Wish {
  /** Whether an unknown word should have several sub-tokens. */
  readonly long: boolean;
  /** Moves whose words are best not taken. */
  readonly beside: Candidate;
  readonly meritOf?: (word: number) => number;
}

/** What has been tried at each site, and what to try there next. */
export class Choices {
  private readonly order: number[];
  private readonly untried = new Map<number, Set<number>>();
  private readonly usedWords = new Set<number>();

  constructor(private readonly problem: Problem) {
    const { random, wordLengths } = problem;
    this.order = rankedBy(range(wordLengths.length), (word) => -random.uniform() * (word + COMMON_WORDS));
  }

  triedAt(site: number): number {
    return this.untried.has(site) ? this.problem.sites[site]!.choices.length - this.leftAt(site) : 0;
  }

  leftAt(site: number): number {
    return this.untriedAt(site).size;
  }

  /** A hint, else a promising word, else one that is new to the search. A site that has had all repeats one. */
  next(site: number, { long, beside, meritOf = () => 0 }: Wish): Move {
    const { sites, hints, wordLengths, random } = this.problem;
    const { takesWord, choices } = sites[site]!;
    const untried = this.untriedAt(site);
    const left = untried.size ? [...untried] : random.shuffled(choices);
    const taken = new Set(beside.filter((move) => sites[move.site]!.takesWord).map(({ choice }) => choice));
    const free = takesWord ? left.filter((word) => !taken.has(word)) : [];
    const merits = free.map(meritOf);
    const best = argMax(merits);
    const choice =
      hints.find((word) => untried.has(word) && free.includes(word)) ??
      (merits[best]! > PROMISING ? free[best] : undefined) ??
      free.find(
        (word, i) => !this.usedWords.has(word) && wordLengths[word]! > 1 === long && merits[i]! >= 0,
      ) ??
      free[0] ??
      left[0]!;
    return { site, choice };
  }

  take(move: Move): Move {
    this.untriedAt(move.site).delete(move.choice);
    if (this.problem.sites[move.site]!.takesWord) this.usedWords.add(move.choice);
    return move;
  }

  private untriedAt(site: number): Set<number> {
    if (!this.untried.has(site)) {
      const { takesWord, choices } = this.problem.sites[site]!;
      const legal = new Set(choices);
      this.untried.set(site, takesWord ? new Set(this.order.filter((word) => legal.has(word))) : legal);
    }
    return this.untried.get(site)!;
  }
}
