import { argMax, range, rankedBy } from '../core/lists.js';
import { memo } from '../core/memo.js';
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
  private readonly tried = new Map<number, Set<number>>();
  private readonly usedWords = new Set<number>();

  constructor(private readonly problem: Problem) {
    const { random, wordLengths } = problem;
    this.order = rankedBy(range(wordLengths.length), (word) => -random.uniform() * (word + COMMON_WORDS));
  }

  triedAt(site: number): number {
    return this.tried.get(site)?.size ?? 0;
  }

  leftAt(site: number): number {
    return this.problem.sites[site]!.choices.length - this.triedAt(site);
  }

  /** A hint, else a promising word, else one that is new to the search. A site that has had all repeats one. */
  next(site: number, { long, beside, meritOf }: Wish): Move {
    const { sites, hints, wordLengths, random } = this.problem;
    const { takesWord, choices } = sites[site]!;
    const isSpent = !this.leftAt(site);
    const tried = isSpent ? undefined : this.tried.get(site);
    const listed = isSpent ? random.shuffled(choices) : takesWord ? this.inOrder(choices) : choices;
    const taken = new Set(beside.filter((move) => sites[move.site]!.takesWord).map(({ choice }) => choice));
    const isLeft = (choice: number) => !tried?.has(choice);
    const isFree = (word: number) => takesWord && isLeft(word) && !taken.has(word);
    const isNew = (word: number) =>
      !this.usedWords.has(word) && wordLengths[word]! > 1 === long && (meritOf?.(word) ?? 0) >= 0;
    const choice =
      hints.find((word) => !isSpent && isFree(word) && listed.includes(word)) ??
      (meritOf && mostPromising(listed.filter(isFree), meritOf)) ??
      listed.find((word) => isFree(word) && isNew(word)) ??
      listed.find(isFree) ??
      listed.find(isLeft)!;
    return { site, choice };
  }

  take(move: Move): Move {
    this.tried.set(move.site, (this.tried.get(move.site) ?? new Set<number>()).add(move.choice));
    if (this.problem.sites[move.site]!.takesWord) this.usedWords.add(move.choice);
    return move;
  }

  /** Most sites share one list of legal words. */
  private readonly inOrder = memo((choices: readonly number[]) => {
    const legal = new Set(choices);
    return this.order.filter((word) => legal.has(word));
  });
}

function mostPromising(words: readonly number[], meritOf: (word: number) => number): number | undefined {
  const merits = words.map(meritOf);
  const best = argMax(merits);
  return merits[best]! > PROMISING ? words[best] : undefined;
}
