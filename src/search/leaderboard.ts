import { rankedBy } from '../core/lists.js';
import type { Candidate, Move, Problem } from './problem.js';

export interface Entry {
  /** A site and a length of word. A gradient compares only words of one length, so each length is searched apart. */
  readonly lane: string;
  readonly move: Move;
  readonly value: number;
}

/** The best move found so far in each lane, as an addition to one candidate. */
export class Leaderboard {
  private readonly leaders = new Map<string, Entry>();
  private readonly tried = new Set<string>();

  constructor(
    private readonly problem: Problem,
    readonly base: Candidate,
  ) {}

  /** Best first. */
  get entries(): Entry[] {
    return rankedBy([...this.leaders.values()], ({ value }) => value);
  }

  leaderOf(lane: string): Entry {
    return this.leaders.get(lane)!;
  }

  bestWordSites(count: number): number[] {
    const sites = new Set(this.entries.map(({ move }) => move.site));
    return [...sites].filter((site) => this.problem.sites[site]!.takesWord).slice(0, count);
  }

  isNew(move: Move): boolean {
    return !this.tried.has(keyOf(move)) && this.problem.fits(this.base, move);
  }

  /** Scores those of the moves that are new. */
  async score(moves: readonly Move[]): Promise<void> {
    const { problem, base } = this;
    const fresh = moves.filter((move) => this.isNew(move));
    const outcomes = await problem.score(fresh.map((move) => [...base, move]));
    fresh.forEach((move, i) => {
      this.tried.add(keyOf(move));
      const lane = `${move.site}/${problem.sites[move.site]!.takesWord ? problem.wordLengths[move.choice]! : 0}`;
      const value = outcomes[i]![problem.guide];
      if (value > (this.leaders.get(lane)?.value ?? -Infinity)) this.leaders.set(lane, { lane, move, value });
    });
  }
}

/** Adds the best move that `fill` finds to the candidate, up to k times, while that gains anything. */
export async function stackMoves(
  problem: Problem,
  fill: (board: Leaderboard) => Promise<void>,
): Promise<void> {
  let board = new Leaderboard(problem, []);
  let reached = -Infinity;
  while (board.base.length < problem.k) {
    await fill(board);
    const [best] = board.entries;
    if (!best || best.value <= reached) return;
    reached = best.value;
    board = new Leaderboard(problem, [...board.base, best.move]);
  }
}

const keyOf = ({ site, choice }: Move) => `${site}:${choice}`;
