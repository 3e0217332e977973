import type { Kind } from '../core/kinds.js';
import { memo } from '../core/memo.js';
import { contains, type Span } from '../core/span.js';
import type { FunctionAnalysis, ParsedFile } from '../languages/index.js';
import type { Rewrite } from '../languages/rewrite.js';
import type { Site } from './site.js';
import type { Plan } from './transform.js';
import { isFreshIn, isFreshInFile, isIdentifier } from './words.js';

const acceptsField = memo((file: ParsedFile) => (word: string) => isFreshInFile(word, file));
const acceptsVariable = memo((fn: FunctionAnalysis) => (word: string) => isFreshIn(word, fn));

/** Every site is one of these. A search sees only the `Site` side of it. */
export class PlannedSite {
  readonly takesWord: boolean;
  readonly choices: number;
  readonly #fn: FunctionAnalysis;
  readonly #plan: Plan;
  #rewrites?: (readonly Rewrite[] | undefined)[];
  #occurrences?: readonly Span[];

  constructor(
    readonly kind: Kind,
    readonly line: number,
    readonly name: string | undefined,
    readonly proven: boolean,
    fn: FunctionAnalysis,
    plan: Plan,
  ) {
    this.takesWord = plan.word !== undefined;
    this.choices = plan.choices ?? 1;
    this.#fn = fn;
    this.#plan = plan;
  }

  static of(site: Site): PlannedSite {
    if (site instanceof PlannedSite) return site;
    throw new TypeError('a site must come from findSites');
  }

  get fn(): FunctionAnalysis {
    return this.#fn;
  }

  get plan(): Plan {
    return this.#plan;
  }

  get accepts(): (word: string) => boolean {
    if (this.#plan.word === 'text') return isIdentifier;
    return this.#plan.word === 'field' ? acceptsField(this.#fn.file) : acceptsVariable(this.#fn);
  }

  get occurrences(): readonly Span[] {
    const { span } = this.#fn.info;
    return (this.#occurrences ??= (this.#plan.occurrences?.() ?? [])
      .filter((occurrence) => contains(span, occurrence))
      .map(({ start, end }) => ({ start: start - span.start, end: end - span.start }))
      .sort((a, b) => a.start - b.start));
  }

  rewritesFor(choice: string | number): readonly Rewrite[] {
    const index = typeof choice === 'number' ? choice : 0;
    return ((this.#rewrites ??= [])[index] ??= this.#plan.rewrites(index));
  }
}
