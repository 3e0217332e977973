// The one tokenisation that the corpus, training and attacks share.
import { InputError } from '../../core/errors.js';
import type { Program } from '../../core/source.js';
import type { Span } from '../../core/span.js';
import { SUB_TOKEN } from '../../core/words.js';
import { languageById } from '../../languages/index.js';

/** A lower-case sub-token. Punctuation rides on the word after it, which nearly halves a function's length. */
export interface Token extends Span {
  readonly word: string;
  readonly glue: string;
}

/** Stands wherever the function's own name does, since that name is the answer. */
export const HIDDEN_NAME = '<name>';

const IDENTIFIER = /[\p{L}\p{N}_$]+/gu;
const WITHIN_NAME = '~';
const LONGEST_GLUE = 4;

/** Splits a function into at most `limit` tokens, without its comments and docstrings. */
export function tokenize({ language, name, source }: Program, limit = Infinity): Token[] {
  const code = blankProse(language, source);
  const hidden = new Set(name.match(IDENTIFIER));
  const tokens: Token[] = [];
  let previousEnd = 0;
  const push = (word: string, start: number, length: number, continuesName: boolean) => {
    const glue = continuesName ? WITHIN_NAME : glueOf(code.slice(previousEnd, start));
    previousEnd = start + length;
    tokens.push({ word, glue, start, end: previousEnd });
  };
  for (const { 0: identifier, index } of code.matchAll(IDENTIFIER)) {
    if (tokens.length >= limit) break;
    if (hidden.has(identifier)) {
      push(HIDDEN_NAME, index, identifier.length, false);
      continue;
    }
    for (const part of identifier.matchAll(SUB_TOKEN)) {
      push(part[0].toLowerCase(), index + part.index, part[0].length, previousEnd > index);
    }
  }
  return tokens.slice(0, limit);
}

/** Overwrites prose with spaces, so that offsets stay true. */
function blankProse(languageId: string, source: string): string {
  const language = languageById(languageId);
  if (!language) throw new InputError(`unsupported language: ${languageId}`);
  let code = '';
  for (const { start, end } of language.prose(source)) {
    code += source.slice(code.length, start) + ' '.repeat(end - start);
  }
  return code + source.slice(code.length);
}

/** The last few marks between two words. Of layout, only whether the word starts a line is kept. */
function glueOf(between: string): string {
  if (between === ' ') return '';
  const marks = between.replace(/\s+/g, '').replaceAll("'", '"').slice(-LONGEST_GLUE);
  return /[\r\n]/.test(between.slice(between.trimEnd().length)) ? `${marks}¶` : marks;
}
