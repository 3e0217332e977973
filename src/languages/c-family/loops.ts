import { memo } from '../../core/memo.js';
import { contains } from '../../core/span.js';
import type { FunctionAnalysis } from '../analysis.js';
import { groupBy } from '../../core/collections.js';
import { targetOf } from '../jumps.js';
import { startsLine, trimEnd } from '../lines.js';
import type { Node } from '../node.js';
import { between, code, joinLines, refuse, type Code, type Objection, type Rewrite } from '../rewrite.js';

export const EXCHANGED_LOOPS = ['for_statement', 'while_statement'];

/** The three clauses of `for (setup; condition; steps)`. */
export interface ForClauses {
  readonly setup: readonly Node[];
  readonly condition: Node | undefined;
  readonly steps: readonly Node[];
}

/** `while (c)` becomes `for (; c; )`, which is always the same. */
export function whileAsFor(loop: Node): Rewrite {
  const test = loop.child('condition')!;
  return {
    span: between(loop.start, test.end),
    parts: code`for (; ${between(test.start + 1, test.end - 1)}; )`,
  };
}

/** The setup goes before a `while`, and the steps go last in its body. */
export function forAsWhile(loop: Node, clauses: ForClauses, fn: FunctionAnalysis): Rewrite | Objection {
  const body = loop.child('body');
  if (!body) return refuse('it has no body');
  const objection = objectionTo(loop, body, clauses, fn);
  if (objection) return refuse(objection);

  const indent = fn.lines.indentAt(loop.start);
  const unit = fn.indentUnit;
  const exchanged = code`while (${clauses.condition ?? 'true'}) ${withSteps(body, clauses.steps, indent, fn)}`;
  const parts = joinLines([...clauses.setup.map(asStatement), exchanged], indent);
  // A comment after the last brace is not in the new loop, and so must stay out of what that replaces.
  const span = clauses.steps.length && body.type.endsWith('block') ? between(loop.start, body.codeEnd) : loop;
  if (!needsOwnScope(loop, clauses, fn)) return { span, parts };
  const hasLongLiteral = loop.some((node) => /string|^jsx_text$/.test(node.type) && node.spansLines);
  const inner = hasLongLiteral ? parts : [unit, { indent: unit, parts }];
  return { span, parts: joinLines([code`{`, inner, code`}`], indent) };
}

function objectionTo(
  loop: Node,
  body: Node,
  { setup, steps }: ForClauses,
  fn: FunctionAnalysis,
): string | undefined {
  const { statements } = fn.language;
  if (loop.parent!.type === 'labeled_statement') return 'a label has to stay on the loop';
  if (setup.length > 0 && !statements.blockTypes.includes(loop.parent!.type))
    return 'it is a body without braces';
  if (steps.length === 0) return fn.reflection;
  if (continuedLoops(fn).has(loop)) return "`continue` would skip the loop's step";
  if (!statements.completes(body, fn)) return 'the end of its body may be unreachable';
  const hidden = hiddenFromSteps(body, steps, fn);
  return hidden ? `its body declares \`${hidden}\`, which its step also uses` : fn.reflection;
}

/** A variable or a type that the body declares, and whose name is in a step. */
function hiddenFromSteps(body: Node, steps: readonly Node[], fn: FunctionAnalysis): string | undefined {
  const stepNames = new Set(steps.flatMap((step) => fn.referencesIn(step).map(({ name }) => name)));
  const variable = fn
    .referencesIn(body)
    .find(({ access, name }) => access === 'declare' && stepNames.has(name));
  const types = body.children.flatMap((statement) => statement.child('name')?.text ?? []);
  return variable?.name ?? types.find((name) => steps.some((step) => step.some(({ text }) => text === name)));
}

const continuedLoops = memo(
  (fn: FunctionAnalysis) => new Set(fn.nodesOf(['continue_statement']).map((jump) => targetOf(jump, fn))),
);

const usesByName = memo((fn: FunctionAnalysis) => groupBy(fn.referencesIn(fn.node), ({ name }) => name));

/** The loop's own variables may spread to the enclosing block only if their names are used nowhere else. */
function needsOwnScope(loop: Node, { setup }: ForClauses, fn: FunctionAnalysis): boolean {
  return setup
    .flatMap((clause) => fn.referencesIn(clause))
    .filter(({ binding }) => binding?.scope.node === loop)
    .some(
      ({ name }) =>
        !usesByName(fn)
          .get(name)!
          .every(({ node }) => contains(loop, node)),
    );
}

function withSteps(body: Node, steps: readonly Node[], indent: string, fn: FunctionAnalysis): Code {
  if (steps.length === 0) return [body];
  const { text } = fn.file;
  const isBlock = body.type.endsWith('block');
  const last = isBlock ? body.children.at(-1) : body;
  const inner = last && startsLine(text, last.start) ? fn.lines.indentAt(last.start) : indent + fn.indentUnit;
  const kept = isBlock ? [between(body.start, trimEnd(text, body.codeEnd - 1))] : code`{\n${inner}${body}`;
  return code`${joinLines([kept, ...steps.map(asStatement)], inner)}\n${indent}}`;
}

function asStatement(clause: Node): Code {
  return clause.text.endsWith(';') ? [clause] : [clause, ';'];
}
