import type { Span } from '../core/span.js';

/** Replaces a span of a file. An empty span makes it an insertion. */
export interface Rewrite {
  readonly span: Span;
  readonly parts: Code;
}

export type Code = readonly Part[];

/**
 * New text, in which `\n` stands for the file's line end; the site's word; a span of the original, which
 * brings along the other edits made inside it; or code whose lines are all indented further.
 */
export type Part = string | typeof WORD | Span | Indented;

export const WORD = Symbol('word');

export interface Indented {
  readonly indent: string;
  readonly parts: Code;
}

/** A template of code: code`${WORD} = ${node}`. */
export function code(texts: TemplateStringsArray, ...values: (Part | Code)[]): Code {
  const parts: Part[] = [texts[0]!];
  values.forEach((value, index) => {
    if (isCode(value)) parts.push(...value);
    else parts.push(value);
    parts.push(texts[index + 1]!);
  });
  return parts;
}

function isCode(value: Part | Code): value is Code {
  return Array.isArray(value);
}

/** Joins lines, starting each after the first with `indent`. */
export function joinLines(lines: readonly Code[], indent: string): Code {
  return lines.flatMap((line, index) => (index === 0 ? line : [`\n${indent}`, ...line]));
}

export function between(start: number, end: number): Span {
  return { start, end };
}

/** Why an edit is not safe, in words for a person. */
export interface Objection {
  readonly reason: string;
  /** The edit may well be safe, but one file cannot show it. */
  readonly isDoubt: boolean;
}

export function refuse(reason: string): Objection {
  return { reason, isDoubt: false };
}

export function doubt(reason: string): Objection {
  return { reason, isDoubt: true };
}

export function isObjection(answer: object): answer is Objection {
  return 'reason' in answer;
}
