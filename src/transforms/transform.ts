import type { Kind } from '../core/kinds.js';
import type { Span } from '../core/span.js';
import type { FunctionAnalysis } from '../languages/index.js';
import type { Objection, Rewrite } from '../languages/rewrite.js';

/** One kind of edit. It names no language: it asks the function's language for facts and snippets. */
export interface Transform {
  readonly kind: Kind;
  /** Why no edit of this kind is ever proved. */
  readonly doubt?: string;
  propose(fn: FunctionAnalysis): Proposal[];
}

/** An edit that a transform has considered. It needs a plan unless it is refused. */
export interface Proposal {
  /** Where in the file it is said to be. */
  readonly at: number;
  readonly name?: string;
  readonly objection?: Objection | undefined;
  readonly plan?: Plan;
}

/**
 * How to make an edit. The rewrites of any two plans are apart or nested, with the inner one inside a span that
 * the outer one keeps, unless the plans share a claim.
 */
export interface Plan {
  /** What the word is for. Without one, the site has fixed choices. */
  readonly word?: 'text' | 'variable' | 'field';
  /** How many fixed choices there are. By default, one. */
  readonly choices?: number;
  /** What no other edit may change along with this one. */
  readonly claims?: readonly (object | string)[];
  /** The spans that the word replaces. */
  occurrences?(): readonly Span[];
  rewrites(choice: number): readonly Rewrite[];
}
