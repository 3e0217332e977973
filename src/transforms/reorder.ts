import { contains, type Span } from '../core/span.js';
import { dependencesIn, type Dependence } from '../languages/dependence.js';
import type { FunctionAnalysis } from '../languages/index.js';
import type { Block } from '../languages/language.js';
import type { Node } from '../languages/node.js';
import { between, doubt, refuse, type Objection } from '../languages/rewrite.js';
import { ownsLine } from './insertion.js';
import type { Proposal, Transform } from './transform.js';

/** `a = f(); b = 0` becomes `b = 0; a = f()`: two neighbours that no edge of the dependence graph joins. */
export const reorder: Transform = {
  kind: 'reorder',
  propose: (fn) => fn.blocks.flatMap((block) => proposeIn(block, fn)),
};

function proposeIn(block: Block, fn: FunctionAnalysis): Proposal[] {
  const { statements } = block;
  const next = new Map(statements.map((statement, index) => [statement, statements[index + 1]]));
  const ties = new Map<Node, Dependence>();
  for (const edge of dependencesIn(block, fn)) {
    if (next.get(edge.from) === edge.to && !ties.has(edge.from)) ties.set(edge.from, edge);
  }
  return statements.slice(0, -1).flatMap((first, index): Proposal | [] => {
    const second = statements[index + 1]!;
    const at = first.start;
    const tie = ties.get(first);
    if (tie?.name !== undefined)
      return { at, objection: refuse(`the next statement has a ${tie.kind} dependence on \`${tie.name}\``) };
    if (tie)
      return {
        at,
        objection: refuse('this statement or the next decides what runs, or must keep its place'),
      };
    const [above, below] = [linesOf(first, fn), linesOf(second, fn)];
    if (!above || !below || (statements[index + 2]?.start ?? Infinity) < below.end)
      return { at, objection: refuse('this statement or the next shares a line with other code') };
    const rewrite = {
      span: between(above.start, below.end),
      parts: [below, between(above.end, below.start), above],
    };
    const objection =
      fn.language.statements.reorderObjection?.(block, index, fn) ?? orderDoubt(first, second, fn);
    return { at, objection, plan: { claims: [first, second], rewrites: () => [rewrite] } };
  });
}

/** The whole lines of a statement and its comments, unless other code shares them. */
function linesOf(statement: Node, fn: FunctionAnalysis): Span | undefined {
  if (!ownsLine(statement, fn)) return undefined;
  const end = fn.endOfLine(statement);
  const rest = fn.file.text.slice(statement.end, end).trimStart();
  const isAlone = rest === '' || rest.startsWith(fn.language.snippets.lineComment);
  return isAlone ? between(fn.lines.startOfLine(statement.lead), end) : undefined;
}

/** The order cannot be seen if one statement is inert, and no handler can tell whether it ran before the other failed. */
function orderDoubt(first: Node, second: Node, fn: FunctionAnalysis): Objection | undefined {
  if (fn.reflection) return doubt(fn.reflection);
  const rules = fn.language.statements;
  const [inert, alsoInert] = [first, second].filter((statement) => rules.isInert(statement, fn));
  if (!inert) return doubt('both statements may have effects or raise exceptions, whose order would change');
  const handler = inert.closest((node) => node === fn.node || rules.handlerTypes.includes(node.type))!;
  if (alsoInert || handler === fn.node) return undefined;
  const outlivesFailure = fn
    .referencesIn(inert)
    .some(({ access, binding }) => access !== 'read' && !contains(inert.parent!, binding!.scope.node));
  return outlivesFailure
    ? doubt('after an exception in one statement, a handler could see whether the other had run')
    : undefined;
}
