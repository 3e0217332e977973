import type { TextDocument, TextEditor } from 'vscode';
import type { Prediction } from '../../core/results.js';
import type { Sensitivity } from '../../core/sensitivity.js';
import type { AttackParams } from '../../protocol/engine.js';
import { type Flip, type LineRange, meets, type OutlinedFunction } from '../../protocol/glance.js';

const FUNCTIONS_REMEMBERED = 5000;

/** In lines beyond the view: how far functions must be known, and how far they are listed when they are not. */
export const MARGIN = { needed: 300, listed: 1000 };

/** The reason why a part of a glance could not be had. */
export interface Refused {
  refusal: string;
}

/** What is known so far of one function's text, under one model. */
export interface Glance {
  answer?: Prediction | Refused;
  flip?: Flip | Refused;
  heat?: Sensitivity[] | Refused;
}

/** A glance outlives the document, so a function that moves, or comes back with an undo, costs nothing. */
export class GlanceCache {
  private readonly glances = new Map<string, Glance>();

  at(key: string): Glance {
    const glance = this.glances.get(key) ?? {};
    this.glances.delete(key);
    this.glances.set(key, glance);
    if (this.glances.size > FUNCTIONS_REMEMBERED) this.glances.delete(this.glances.keys().next().value!);
    return glance;
  }
}

/** One version of a document, with its functions near the view and the settings that were in force. */
export class Sight {
  functions: readonly OutlinedFunction[] = [];
  /** The lines whose functions are listed. */
  listed: readonly LineRange[] = [];
  /** Digests of the edits on offer, by the start of each function that has been in view. */
  readonly sites = new Map<number, string>();
  private readonly version: number;
  private readonly scope: string;

  constructor(
    readonly document: TextDocument,
    readonly params: Omit<AttackParams, 'selector'>,
    private readonly cache: GlanceCache,
  ) {
    this.version = document.version;
    this.scope = JSON.stringify({ ...params, file: undefined });
  }

  get isCurrent(): boolean {
    return this.version === this.document.version && this.params.file.language === this.document.languageId;
  }

  glanceAt(fn: OutlinedFunction): Glance {
    const sites = this.sites.get(fn.span.start);
    return sites === undefined ? {} : this.cache.at(`${this.scope} ${fn.digest} ${sites}`);
  }

  paramsFor({ selector }: OutlinedFunction): AttackParams {
    return { ...this.params, selector };
  }

  /** The lines that the editors show, or would after scrolling by `margin` lines. */
  linesIn(editors: readonly TextEditor[], margin = 0): LineRange[] {
    return editors
      .filter(({ document }) => document === this.document)
      .flatMap(({ visibleRanges }) => visibleRanges)
      .map(({ start, end }) => ({ firstLine: start.line + 1 - margin, lastLine: end.line + 1 + margin }));
  }

  /** The functions that have a part among those lines. */
  inView(editors: readonly TextEditor[], margin = 0): OutlinedFunction[] {
    const ranges = this.linesIn(editors, margin);
    return this.functions.filter((fn) => meets(ranges, fn));
  }

  /** The functions whose lens is among those lines. */
  headedInView(editors: readonly TextEditor[], margin = 0): OutlinedFunction[] {
    const ranges = this.linesIn(editors, margin);
    return this.functions.filter(({ firstLine }) => meets(ranges, { firstLine, lastLine: firstLine }));
  }

  covers(editors: readonly TextEditor[]): boolean {
    return this.linesIn(editors, MARGIN.needed).every(({ firstLine, lastLine }) =>
      this.listed.some((range) => range.firstLine <= firstLine && lastLine <= range.lastLine),
    );
  }
}
