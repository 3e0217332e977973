import { chunks } from '../core/lists.js';
import type { LossKind } from '../core/losses.js';
import type { Blend, Gradients, Relaxation } from '../models/index.js';
import type { Candidate, Point, RelaxedProblem, SiteSlope } from '../search/index.js';
import type { Allowance } from './allowance.js';
import type { EditSpace } from './edit-space.js';
import type { Goal } from './goal.js';

/** A gradient is worth nothing unless a query is left to score what it suggests. */
const KEPT_BACK = 1;

/** The oracle's other half: losses and gradients at mixtures of words, turned to face the goal. */
export class RelaxedOracle implements RelaxedProblem {
  constructor(
    private readonly space: EditSpace,
    private readonly gradients: Gradients,
    private readonly goal: Goal,
    private readonly allowance: Allowance,
    private readonly batchSize: number,
  ) {}

  losses(points: readonly Point[], loss: LossKind): Promise<number[]> {
    return this.metered(points, async (batch) => {
      const losses = await this.relaxation.losses(
        batch.map((point) => this.space.blend(point)),
        loss,
      );
      return losses.map((value) => this.goal.direction * value);
    });
  }

  slopes(points: readonly Point[], loss: LossKind): Promise<SiteSlope[][]> {
    const items = points.map((point) => ({
      blend: this.space.blend(point),
      sites: point.mixtures.map(({ site }) => site),
    }));
    return this.slopesAt(items, loss);
  }

  async slopesInPlace(loss: LossKind): Promise<SiteSlope[]> {
    const { sites, original } = this.space;
    const holes = sites.flatMap((site, i) =>
      site.takesWord && site.occurrences.length ? [{ site: i, spans: site.occurrences, kept: 1 }] : [],
    );
    if (!holes.length) return [];
    return (
      await this.slopesAt(
        [{ blend: { program: original, holes }, sites: holes.map(({ site }) => site) }],
        loss,
      )
    ).flat();
  }

  async substitutes(candidate: Candidate, loss: LossKind): Promise<Float32Array> {
    const { subTokens, spellings } = this.space.wordList;
    await this.allowance.take(1, 1 + KEPT_BACK);
    const [slopes = []] = await this.gradients
      .relax(subTokens, this.goal.answer)
      .slopes([this.space.blendBySubToken(candidate)], loss);
    return Float32Array.from(spellings, (parts) =>
      parts.length === slopes.length
        ? this.goal.direction * parts.reduce((total, part, i) => total + slopes[i]!.weights[part]!, 0)
        : -Infinity,
    );
  }

  private get relaxation(): Relaxation {
    return this.gradients.relax(this.space.wordList.words, this.goal.answer);
  }

  private slopesAt(
    items: readonly { blend: Blend; sites: number[] }[],
    loss: LossKind,
  ): Promise<SiteSlope[][]> {
    const { direction } = this.goal;
    return this.metered(items, async (batch) => {
      const slopes = await this.relaxation.slopes(
        batch.map(({ blend }) => blend),
        loss,
      );
      return batch.map(({ blend, sites }, row) =>
        slopes[row]!.map(({ kept, weights }, h) => ({
          site: sites[h]!,
          places: blend.holes[h]!.spans.length,
          kept: this.space.searchSites[sites[h]!]!.replaces ? direction * kept : 0,
          weights: direction > 0 ? weights : weights.map((value) => -value),
        })),
      );
    });
  }

  private async metered<Item, Result>(
    items: readonly Item[],
    run: (batch: Item[]) => Promise<Result[]>,
  ): Promise<Result[]> {
    const results: Result[] = [];
    for (const batch of chunks(items, this.batchSize)) {
      await this.allowance.take(batch.length, batch.length + KEPT_BACK);
      results.push(...(await run(batch)));
    }
    return results;
  }
}
