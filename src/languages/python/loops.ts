import type { FunctionAnalysis } from '../analysis.js';
import { setOf } from '../../core/collections.js';
import { startsLine } from '../lines.js';
import type { Node } from '../node.js';
import {
  between,
  code,
  joinLines,
  refuse,
  WORD,
  type Code,
  type Objection,
  type Rewrite,
} from '../rewrite.js';
import { negated } from './branches.js';
import { isBuiltin } from './file-facts.js';
import { isInClassBody } from './statements.js';

const BUILTINS = ['iter', 'next', 'int', 'StopIteration'];
const COUNTED_BLOCKS = setOf('for_statement while_statement try_statement except_clause');
/** Python compiles at most 20 nested blocks, and an exchange turns one into two, with two more at its head. */
const MAX_NESTED_BLOCKS = 8;

/** The parts of a loop that both exchanges keep. */
interface Layout {
  readonly indent: string;
  readonly unit: string;
  /** The comment after the colon, if there is one. */
  readonly remark: Code;
  /** From the line end after the colon. */
  readonly body: Code;
}

export function exchangeLoop(loop: Node, fn: FunctionAnalysis): Rewrite | Objection {
  const objection = objectionTo(loop, fn);
  if (objection) return refuse(objection);
  const indent = fn.lines.indentAt(loop.start);
  const colon = fn.file.text.indexOf(':', loop.children.at(-2)!.end);
  const headEnd = fn.lines.endOfLine(colon);
  const span = between(loop.start, fn.endOfLine(loop));
  const layout = {
    indent,
    unit: fn.lines.indentAt(loop.child('body')!.children[0]!.start).slice(indent.length),
    remark: [between(colon + 1, headEnd)],
    body: [between(headEnd, span.end)],
  };
  if (loop.type === 'while_statement') return { span, parts: asFor(loop, layout) };
  if (isRange(loop.child('right')!, fn)) return { span, parts: asWhile(loop, layout, false) };
  if (loop.some((node) => node.type === 'string' && node.spansLines)) {
    return refuse('indenting the loop would change a string that spans lines');
  }
  return { span, parts: asWhile(loop, layout, true) };
}

function objectionTo(loop: Node, fn: FunctionAnalysis): string | undefined {
  if (loop.child('alternative')) return 'its `else` clause would change its meaning';
  if (loop.has('async')) return 'it is asynchronous';
  if (isInClassBody(loop)) return 'it is in the body of a class';
  const first = loop.child('body')!.children[0];
  if (!first || !startsLine(fn.file.text, first.start)) return 'its body shares the line of its head';
  if (!/^( +|\t+)$/.test(fn.lines.indentAt(first.start))) return 'its indentation mixes tabs and spaces';
  if (loop.child('left')?.some(({ type }) => type === 'attribute' || type === 'subscript')) {
    return 'it assigns to something other than variables';
  }
  if (blocksAround(loop) + blocksWithin(loop) > MAX_NESTED_BLOCKS)
    return 'it nests too deeply for Python to compile more';
  const hidden = BUILTINS.find((name) => !isBuiltin(name, fn));
  return fn.reflection ?? (hidden && `\`${hidden}\` may not be the builtin here`);
}

/** `iter(int, 1)` never ends, as `int()` is 0. */
function asFor(loop: Node, { indent, unit, remark, body }: Layout): Code {
  const condition = loop.child('condition')!;
  const lines = [
    code`for ${WORD} in iter(int, 1):${remark}`,
    code`${unit}if ${negated(condition)}:`,
    code`${unit}${unit}break`,
  ];
  return [...joinLines(lines, indent), ...body];
}

/** `for` lets go of its iterator however it ends, which closes a generator. `finally` does the same. */
function asWhile(loop: Node, { indent, unit, remark, body }: Layout, releases: boolean): Code {
  const [target, iterable] = [loop.child('left')!, loop.child('right')!];
  // A bare tuple takes in its new brackets, so it is carried over as text and not as a node.
  const argument =
    iterable.type === 'expression_list' ? code`(${between(iterable.start, iterable.end)})` : iterable;
  const iterator = code`iter(${argument})`;
  // Unpacking may raise StopIteration too, so it waits until after the `try`, with the item kept beside the iterator.
  const unpacks = target.type !== 'identifier';
  const start = unpacks ? code`${WORD} = [${iterator}]` : code`${WORD} = ${iterator}`;
  const fetch = unpacks ? code`${WORD}.append(next(${WORD}[0]))` : code`${target} = next(${WORD})`;
  const head = [
    code`while True:${remark}`,
    code`${unit}try:`,
    code`${unit}${unit}${fetch}`,
    code`${unit}except StopIteration:`,
    code`${unit}${unit}break`,
    ...(unpacks ? [code`${unit}${target} = ${WORD}.pop()`] : []),
  ];
  const exchanged = [...joinLines(head, indent), ...body];
  if (!releases) return joinLines([start, exchanged], indent);
  return joinLines(
    [start, code`try:`, [unit, { indent: unit, parts: exchanged }], code`finally:`, code`${unit}del ${WORD}`],
    indent,
  );
}

function isRange(iterable: Node, fn: FunctionAnalysis): boolean {
  return iterable.type === 'call' && iterable.child('function')!.text === 'range' && isBuiltin('range', fn);
}

/** The items of a `with` count as blocks around its body. */
function blocksAt(node: Node): number {
  return node.type === 'with_statement'
    ? node.children[0]!.children.length
    : Number(COUNTED_BLOCKS.has(node.type));
}

function blocksAround({ parent }: Node): number {
  return parent ? blocksAt(parent) + blocksAround(parent) : 0;
}

function blocksWithin(node: Node): number {
  return blocksAt(node) + node.children.reduce((most, child) => Math.max(most, blocksWithin(child)), 0);
}
