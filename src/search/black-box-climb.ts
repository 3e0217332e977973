// Hill climbing on scores: each query puts one new move into the best candidate, where a flip is likeliest.
import { rankedBy, sum } from '../core/lists.js';
import type { Choices } from './black-box-choices.js';
import { forecast, type Gain } from './black-box-forecast.js';
import type { Candidate, Move, Outcome, Problem } from './problem.js';

/** In standard deviations: a flip this near is worth more than a first look at another site. */
const NEAR = 1.5;
/** The tries without progress after which the search gives up: this over the distance to a flip, or at least that. */
const PATIENCE = { perDeviation: 65, least: 8 };
/** With no more moves than this left, it tries them all. */
const FEW_MOVES = 30;

export interface Tried {
  readonly moves: Candidate;
  readonly outcome: Outcome;
}

interface Start {
  /** The sites, likeliest first. */
  readonly order: readonly number[];
  readonly unedited: Outcome;
  /** The first candidate that changed the score. */
  readonly tried: Tried;
  /** The most candidates to try. */
  readonly most: number;
  readonly mayGiveUp: boolean;
}

export async function climb(problem: Problem, choices: Choices, start: Start): Promise<void> {
  const { guide, sites } = problem;
  const { order, unedited, tried } = start;
  const share = (tried.outcome[guide] - unedited[guide]) / tried.moves.length;
  const gains = tried.moves.map((move): Gain => ({ ...move, gain: share }));
  let best = share > 0 ? { moves: [...gains], outcome: tried.outcome } : { moves: [], outcome: unedited };
  const unprobed = order.filter((site) => !gains.some((move) => move.site === site));

  /** What stays of the best candidate beside a move, and what is lost with the rest, taking gains to add up. */
  const roomFor = (move: Move) => {
    const fitting = best.moves.filter((other) => problem.fits([other], move));
    const kept = rankedBy(fitting, ({ gain }) => gain).slice(0, problem.k - 1);
    return { kept, lost: sum(best.moves.map((other) => (kept.includes(other) ? 0 : other.gain))) };
  };

  for (let tries = 0, stale = 0; tries < start.most; tries++) {
    const { lanes, meritOf } = forecast(problem, gains);
    const gap = Math.max(0, -best.outcome['carlini-wagner']);
    const prospects = lanes
      .filter(({ site }) => choices.leftAt(site))
      .map(({ site, long, mean, spread }) => {
        const { lost } = roomFor({ site, choice: sites[site]!.choices.at(-1)! });
        return { site, long, distance: (gap + lost - mean) / spread };
      });
    const [nearest] = rankedBy(prospects, ({ distance }) => -distance);
    const distance = Math.max(0, nearest?.distance ?? Infinity);
    const isWeary = stale > Math.max(PATIENCE.least, PATIENCE.perDeviation / distance);

    const probed = distance > NEAR || isWeary ? unprobed.shift() : undefined;
    const lane = probed === undefined ? nearest : { site: probed, long: true };
    if (!lane) return;
    if (
      probed === undefined &&
      isWeary &&
      start.mayGiveUp &&
      sum(order.map((site) => choices.leftAt(site))) > FEW_MOVES
    )
      return;

    const beside = problem.k > 1 ? best.moves : [];
    const move = choices.take(choices.next(lane.site, { long: lane.long, beside, meritOf }));
    const { kept, lost } = roomFor(move);
    const outcome = (await problem.score([[move, ...kept]]))[0]!;
    const progress = outcome[guide] - best.outcome[guide];
    const measured = { ...move, gain: progress + lost };
    // A candidate that the validator rejected has no score.
    if (Number.isFinite(progress)) gains.push(measured);
    if (progress > 0) [best, stale] = [{ moves: [measured, ...kept], outcome }, 0];
    else if (probed === undefined) stale++;
  }
}
