import type { TextDocument, TextEditor } from 'vscode';
import type { Prediction } from '../../core/results.js';
import type { Sensitivity } from '../../core/sensitivity.js';
import type { AttackParams } from '../../protocol/engine.js';
import type { Flip, OutlinedFunction } from '../../protocol/glance.js';

const FUNCTIONS_REMEMBERED = 5000;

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

/** One version of a document, with its functions and the settings that were in force. */
export class Sight {
  functions: readonly OutlinedFunction[] = [];
  /** Digests of the edits on offer, for the functions that have been in view. */
  readonly sites = new Map<OutlinedFunction, string>();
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
    const sites = this.sites.get(fn);
    return sites === undefined ? {} : this.cache.at(`${this.scope} ${fn.digest} ${sites}`);
  }

  paramsFor({ selector }: OutlinedFunction): AttackParams {
    return { ...this.params, selector };
  }

  /** The functions of which the editors show a part, or would after scrolling by `margin` lines. */
  inView(editors: readonly TextEditor[], margin = 0): OutlinedFunction[] {
    const ranges = editors
      .filter(({ document }) => document === this.document)
      .flatMap(({ visibleRanges }) => visibleRanges);
    return this.functions.filter(({ firstLine, lastLine }) =>
      ranges.some(
        ({ start, end }) => firstLine - 1 <= end.line + margin && start.line - margin <= lastLine - 1,
      ),
    );
  }
}
