/** Longer distances count as the longest of these. */
export const DISTANCES = 6;

/** A statement in the dependence graph, whose root is the function's heading. */
export class Vertex {
  /** The length of the longest path from the root. */
  readonly depth: number;
  private lineage?: ReadonlySet<Vertex>;

  constructor(private readonly parents: readonly Vertex[]) {
    this.depth = parents.reduce((deepest, { depth }) => Math.max(deepest, depth + 1), 0);
  }

  /**
   * How far this statement and another lie below their lowest common ancestor, as one number. Ancestors that tie
   * for lowest have the same depth, so there is no tie to break.
   */
  distancesWith(other: Vertex): number {
    let lowest = 0;
    for (const ancestor of this.ancestors)
      if (ancestor.depth > lowest && other.ancestors.has(ancestor)) lowest = ancestor.depth;
    const below = ({ depth }: Vertex) => Math.min(depth - lowest, DISTANCES - 1);
    return below(this) * DISTANCES + below(other);
  }

  /** Itself included. */
  private get ancestors(): ReadonlySet<Vertex> {
    if (this.lineage) return this.lineage;
    const found = new Set<Vertex>([this]);
    for (const { parents } of found) for (const parent of parents) found.add(parent);
    return (this.lineage = found);
  }
}
