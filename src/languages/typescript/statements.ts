import { memo } from '../../core/memo.js';
import { completes } from '../c-family/completes.js';
import { setOf } from '../../core/collections.js';
import { isAlwaysTrue, statements as javascript } from '../javascript/statements.js';
import type { StatementRules } from '../language.js';
import type { Node } from '../node.js';
import type { ParsedFile } from '../parse.js';
import { refuse } from '../rewrite.js';
import { endsInDirective, isCoveredFromAbove } from './directives.js';

/** Methods of the standard collections and the console. */
const STANDARD_METHODS = setOf(
  'push pop shift unshift splice sort reverse fill forEach add set delete clear log info warn',
);

/** After a colon, an arrow or a comment, or at the start of a line. */
const DECLARES_NEVER = /((:|=>?|\*\/)\s*|^[ \t]*)(never|asserts)\b/m;

export const statements: StatementRules = {
  ...javascript,
  completes: (statement, fn) => completes(statement, isAlwaysTrue, (inner) => mayBeNever(inner, fn.file)),
  isTiedToLineAbove: isCoveredFromAbove,
  reorderObjection: (block, index, fn) =>
    block.statements.slice(index, index + 2).some((statement) => endsInDirective(statement, fn))
      ? refuse('a comment directs the compiler about the line below')
      : javascript.reorderObjection!(block, index, fn),
};

/**
 * The compiler can be set to reject code after a call that returns `never`. It looks only at calls of dotted
 * names, and one that has a statement after it already is not such a call.
 */
function mayBeNever(statement: Node, file: ParsedFile): boolean {
  const { type, children } = statement.parent!;
  if (javascript.blockTypes.includes(type) && children.at(-1) !== statement) return false;
  const callee = statement.children[0]?.child('function');
  if (!callee || callee.some((node) => /^(call|subscript)_expression$/.test(node.type))) return false;
  const { text } = callee.child('property') ?? callee;
  return !STANDARD_METHODS.has(text) && !returningFunctions(file).has(text);
}

/** The file's own functions, unless some function in it is declared not to return. */
const returningFunctions = memo(
  ({ text, functions }: ParsedFile) =>
    new Set(DECLARES_NEVER.test(text) ? [] : functions.map(({ name }) => name)),
);
