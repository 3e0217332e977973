// A function's statements and locals, from its text alone, in a form that no legal swap or rename changes.
import { append, groupBy } from '../core/collections.js';
import { InputError } from '../core/errors.js';
import type { Span } from '../core/span.js';
import { analyse, type FunctionAnalysis } from './analysis.js';
import { blankProse } from './code-text.js';
import { stableDependencesIn } from './dependence.js';
import type { Block, Language } from './language.js';
import type { Node } from './node.js';
import { parseWith, type ParsedFile } from './parse.js';
import { loadedParser } from './parsers.js';
import type { Binding } from './scopes.js';

export interface Outline {
  /** The source with its prose blanked. */
  readonly code: string;
  /** The whole function, as the statement that holds all others. */
  readonly root: OutlinedStatement;
  /** In source order. */
  readonly locals: readonly LocalUse[];
}

export interface OutlinedStatement extends Span {
  /** The statements of its block that it has to follow. */
  readonly follows: readonly OutlinedStatement[];
  /** The blocks directly inside it, in source order. None is empty. */
  readonly blocks: readonly (readonly OutlinedStatement[])[];
}

export interface LocalUse extends Span {
  /** The same object for every use of one local. */
  readonly variable: object;
  /** Whether the name is also a key, as in `{x}`, which a rename turns into `{x: y}`. */
  readonly isShorthand: boolean;
}

/** A function that does not parse is one statement with no locals. `loadParsers` must have run. */
export function outlineOf(language: Language, source: string): Outline {
  try {
    const parsed = parseAlone(language, source);
    if (parsed) return outline(parsed, blankProse(source, proseOf(parsed, source)));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  const code = blankProse(source, language.prose(source));
  return { code, root: { start: 0, end: source.length, follows: [], blocks: [] }, locals: [] };
}

function parseAlone(language: Language, source: string): ParsedFile | undefined {
  for (const [before, after] of language.settings(source)) {
    for (const { grammar } of language.dialects) {
      const parsed = parseWith(loadedParser(grammar), language, { path: '', text: before + source + after });
      const [fn] = parsed.functions;
      if (fn?.span.start === before.length && parsed.errorLine === undefined && fn.errorLine === undefined)
        return parsed;
    }
  }
  return undefined;
}

/** A scan that took JSX text for the start of a comment would blank whichever statements came next. */
function proseOf({ language, syntax, functions }: ParsedFile, source: string): Span[] {
  if (!language.commentTypes) return language.prose(source);
  const origin = functions[0]!.span.start;
  return syntax
    .parserTree()
    .rootNode.descendantsOfType([...language.commentTypes])
    .map(({ startIndex, endIndex }) => ({ start: startIndex - origin, end: endIndex - origin }));
}

function outline(parsed: ParsedFile, code: string): Outline {
  const functions = parsed.functions.map((fn) => analyse(parsed, fn));
  const outermost = functions[0]!;
  const origin = outermost.info.span.start;
  const spanOf = ({ start, end }: Span) => ({ start: start - origin, end: end - origin });
  const isCode = ({ start, end }: Span) => /\S/.test(code.slice(start - origin, end - origin));

  const blocks = functions
    .flatMap((fn) => fn.blocks.map((block) => ({ fn, block: keeping(isCode, block) })))
    .filter(({ block }) => block.statements.length > 0)
    .sort((a, b) => a.block.node.start - b.block.node.start);
  const statements = new Set(blocks.flatMap(({ block }) => block.statements));
  // A bare block is a statement too, and holds itself.
  const held = groupBy(blocks, ({ block: { node } }) =>
    statements.has(node) ? node : node.closest((outer) => statements.has(outer)),
  );

  const blocksIn = (holder?: Node) =>
    (held.get(holder) ?? []).map(({ block, fn }) => outlineBlock(block, fn));
  function outlineBlock(block: Block, fn: FunctionAnalysis): OutlinedStatement[] {
    const earlier = new Map<Node, Node[]>();
    for (const { from, to } of stableDependencesIn(block, fn)) append(earlier, to, from);
    const outlined = new Map<Node, OutlinedStatement>();
    for (const node of block.statements) {
      const follows = [...new Set(earlier.get(node))].map((from) => outlined.get(from)!);
      outlined.set(node, { ...spanOf(node), follows, blocks: blocksIn(node) });
    }
    return [...outlined.values()];
  }

  const { names } = parsed.language;
  return {
    code,
    root: { start: 0, end: code.length, follows: [], blocks: blocksIn() },
    locals: outermost.resolution.references.flatMap(({ node, binding }) =>
      binding && mayBeRenamed(binding)
        ? { ...spanOf(node), variable: binding, isShorthand: Boolean(names.prefixAt?.(node)) }
        : [],
    ),
  };
}

function keeping(test: (statement: Node) => boolean, { node, statements, prologue }: Block): Block {
  return {
    node,
    statements: statements.filter(test),
    prologue: statements.slice(0, prologue).filter(test).length,
  };
}

/** What pins a captured variable may be lifted by the rest of the file. */
function mayBeRenamed({ role, scope, pin, isCaptured }: Binding): boolean {
  return role === 'local' && scope.parent !== undefined && (pin === undefined || isCaptured);
}
