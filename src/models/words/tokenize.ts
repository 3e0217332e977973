// The one tokenisation that the corpus, training and attacks share.
import { InputError } from '../../core/errors.js';
import type { Program } from '../../core/source.js';
import type { Span } from '../../core/span.js';
import { SUB_TOKEN } from '../../core/words.js';
import { blankProse, languageById, type Language } from '../../languages/index.js';

/** A lower-case sub-token. Punctuation rides on the word after it, which nearly halves a function's length. */
export interface Token extends Span {
  readonly word: string;
  readonly glue: string;
}

/** Stands wherever the function's own name does, since that name is the answer. */
export const HIDDEN_NAME = '<name>';

/** Stands wherever a local does, for a model that does not read their names. */
export const LOCAL = '<local>';

const IDENTIFIER = /[\p{L}\p{N}_$]+/gu;
const WITHIN_NAME = '~';
const LONGEST_GLUE = 4;

/** Splits a function into at most `limit` tokens, without its comments and docstrings. */
export function tokenize(program: Program, limit = Infinity): Token[] {
  const { name, source } = program;
  return new Lexer(blankProse(source, languageOf(program).prose(source)), name).wordsUpTo(
    source.length,
    limit,
  );
}

export function languageOf(program: Program): Language {
  const language = languageById(program.language);
  if (!language) throw new InputError(`unsupported language: ${program.language}`);
  return language;
}

/** Reads a function's words from left to right. */
export class Lexer {
  /** Where the last word ended, and so where the next one's glue starts. */
  at = 0;
  private readonly hidden: ReadonlySet<string>;

  /** `code` has its prose blanked. */
  constructor(
    readonly code: string,
    name: string,
  ) {
    this.hidden = new Set(name.match(IDENTIFIER));
  }

  wordsUpTo(end: number, limit = Infinity): Token[] {
    const from = this.at;
    const tokens: Token[] = [];
    const push = (word: string, start: number, length: number, continuesName: boolean) => {
      const glue = continuesName ? WITHIN_NAME : glueOf(this.code.slice(this.at, start));
      this.at = start + length;
      tokens.push({ word, glue, start, end: this.at });
    };
    for (const { 0: identifier, index } of this.code.slice(from, end).matchAll(IDENTIFIER)) {
      if (tokens.length >= limit) break;
      const start = from + index;
      if (this.hidden.has(identifier)) {
        push(HIDDEN_NAME, start, identifier.length, false);
        continue;
      }
      for (const part of identifier.matchAll(SUB_TOKEN)) {
        push(part[0].toLowerCase(), start + part.index, part[0].length, this.at > start);
      }
    }
    return tokens.slice(0, limit);
  }
}

/** The last few marks between two words. Of layout, only whether the word starts a line is kept. */
export function glueOf(between: string): string {
  if (between === ' ') return '';
  const marks = between.replace(/\s+/g, '').replaceAll("'", '"').slice(-LONGEST_GLUE);
  return /[\r\n]/.test(between.slice(between.trimEnd().length)) ? `${marks}¶` : marks;
}
