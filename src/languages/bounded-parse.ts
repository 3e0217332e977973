import type { Parser, Tree } from 'web-tree-sitter';
import { counted } from '../core/counted.js';
import { InputError } from '../core/errors.js';
import { MAX_OPEN_BRACKETS, MAX_PARSER_STEPS } from '../core/limits.js';

const STEPS_BETWEEN_REPORTS = 100;
/** A step of recovery from a syntax error can take as long as dozens of others. */
const COST_OF_RECOVERY = 20;

/** Counts steps instead of time, so that a file is read or refused alike on every machine. */
export function boundedParse(parser: Parser, path: string, text: string, old?: Tree): Tree {
  if (!old && hasTooManyOpenBrackets(text))
    throw new InputError(
      `${path}: more than the limit of ${counted(MAX_OPEN_BRACKETS, 'bracket')} are open at once`,
    );
  let steps = 0;
  const tree = parser.parse(old ? (start) => pieceAt(text, start) : text, old, {
    progressCallback: ({ hasError }) =>
      (steps += STEPS_BETWEEN_REPORTS * (hasError ? COST_OF_RECOVERY : 1)) > MAX_PARSER_STEPS,
  });
  if (tree) return tree;
  // It would otherwise resume with the next file.
  parser.reset();
  const limit = counted(MAX_PARSER_STEPS, 'parser step');
  throw new InputError(`${path}: too much code, or too many syntax errors, for the limit of ${limit}`);
}

function hasTooManyOpenBrackets(text: string): boolean {
  if (text.length <= MAX_OPEN_BRACKETS) return false;
  let open = 0;
  for (let at = 0; at < text.length && open <= MAX_OPEN_BRACKETS; at++) {
    const mark = text[at];
    if (mark === '(' || mark === '[' || mark === '{') open++;
    else if (mark === ')' || mark === ']' || mark === '}') open--;
  }
  return open > MAX_OPEN_BRACKETS;
}

/** A parser that reuses a tree leaps about, and by default copies 5,000 characters wherever it lands. */
function pieceAt(text: string, start: number): string {
  const last = start + 127;
  return text.slice(start, last + ((text.codePointAt(last) ?? 0) > 0xffff ? 2 : 1));
}
