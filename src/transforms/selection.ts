import { overlaps, type Span } from '../core/span.js';
import { append } from '../core/collections.js';
import { PlannedSite } from './planned-site.js';
import type { Pick, Site } from './site.js';

/** Whether two picks can be made together. Picks that are compatible in pairs always compose. */
export function compatible(a: Pick, b: Pick): boolean {
  if (a.site === b.site) return false;
  const [first, second] = [PlannedSite.of(a.site), PlannedSite.of(b.site)];
  if (first.plan.claims?.some((claim) => second.plan.claims?.includes(claim))) return false;
  if (a.choice !== b.choice) return true;
  const [here, there] = [reachOfName(first), reachOfName(second)];
  return !here || !there || !overlaps(here, there);
}

/** Picks that are all compatible. It checks a new one without comparing it with each of the others. */
export class Selection {
  readonly picks: Pick[] = [];
  private readonly claimed = new Set<object | string>();
  private readonly byChoice = new Map<Pick['choice'], Pick[]>();

  isOpen(site: Site): boolean {
    return !claimsOf(site).some((claim) => this.claimed.has(claim));
  }

  /** Adds a pick at an open site, unless its word is taken. */
  tryAdd(pick: Pick): boolean {
    if (reachOfName(PlannedSite.of(pick.site))) {
      if (this.byChoice.get(pick.choice)?.some((other) => !compatible(pick, other))) return false;
      append(this.byChoice, pick.choice, pick);
    }
    for (const claim of claimsOf(pick.site)) this.claimed.add(claim);
    this.picks.push(pick);
    return true;
  }
}

function claimsOf(site: Site): (object | string)[] {
  return [site, ...(PlannedSite.of(site).plan.claims ?? [])];
}

/** Where no other new name may be the same as the site's. Undefined if its word names nothing. */
function reachOfName({ plan, fn }: PlannedSite): Span | undefined {
  if (plan.word === 'field') return { start: 0, end: Infinity };
  return plan.word === 'variable' ? fn.info.span : undefined;
}
