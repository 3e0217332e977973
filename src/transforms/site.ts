import type { Kind } from '../core/kinds.js';
import type { Span } from '../core/span.js';

interface SiteBase {
  readonly kind: Kind;
  readonly line: number;
  /** The name that a rename or an alias replaces. */
  readonly name?: string;
  /** Whether the file alone proves that behaviour is unchanged. */
  readonly proven: boolean;
}

/** A place with holes that one word fills. */
export interface WordSite extends SiteBase {
  readonly takesWord: true;
  /** Whether an identifier is legal here. Constant time. Sites that accept the same words share this function. */
  readonly accepts: (word: string) => boolean;
  /** What the word replaces, counted from the start of the function's text. Empty for an insertion. */
  readonly occurrences: readonly Span[];
}

/** A place with a few fixed edits, numbered from 0. */
export interface FixedSite extends SiteBase {
  readonly takesWord: false;
  readonly choices: number;
}

export type Site = WordSite | FixedSite;

/** A site with its word, or with the number of its choice. */
export interface Pick {
  readonly site: Site;
  readonly choice: string | number;
}

/** An edit that is not offered. */
export interface Refusal {
  readonly kind: Kind;
  readonly line: number;
  readonly name?: string;
  readonly reason: string;
}

export interface SiteOptions {
  /** By default, all. */
  readonly kinds?: readonly Kind[];
  readonly allowUnproven?: boolean;
  /** Keeps to the renames of the variable or field that stands at this place of the file, in UTF-16 code units. */
  readonly variableAt?: number;
}
