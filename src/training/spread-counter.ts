/** Ranks items by the sum, over projects, of the root of their count, so that one project's jargon ranks low. */
export class SpreadCounter {
  private readonly byProject = new Map<string, Map<string, number>>();

  add(project: string, items: Iterable<string>): void {
    const counts = this.byProject.get(project) ?? new Map<string, number>();
    this.byProject.set(project, counts);
    for (const item of new Set(items)) counts.set(item, (counts.get(item) ?? 0) + 1);
  }

  ranked(): string[] {
    const scores = new Map<string, number>();
    for (const counts of this.byProject.values()) {
      for (const [item, count] of counts) scores.set(item, (scores.get(item) ?? 0) + Math.sqrt(count));
    }
    return [...scores].sort(([, a], [, b]) => b - a).map(([item]) => item);
  }
}
