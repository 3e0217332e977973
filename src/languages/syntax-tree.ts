import type { Language as Grammar, Node as ParserNode, Parser, Tree, TreeCursor } from 'web-tree-sitter';
import { counted } from '../core/counted.js';
import { InputError } from '../core/errors.js';
import { memo } from '../core/memo.js';
import type { SourceFile } from '../core/source.js';
import type { Span } from '../core/span.js';
import { countWhile } from '../core/collections.js';
import { sum } from '../core/lists.js';
import { boundedParse } from './bounded-parse.js';
import { editBetween, pointAfter } from './edit-between.js';
import type { Language } from './language.js';
import { MAX_CHARACTERS, MAX_SYNTAX_DEPTH } from '../core/limits.js';
import { Lines, startsLine, trimEnd } from './lines.js';
import { Node, type NodeSource } from './node.js';

/** The parser's trees live outside the collected heap, so only the latest few are kept. Others are parsed again. */
const liveTrees = new Map<SyntaxTree, Tree>();
const MAX_LIVE_TREES = 8;
const MAX_LIVE_CHARACTERS = 2 * MAX_CHARACTERS;

/** Outside functions, a node of more characters is copied only when it is read. */
const LONG_NODE = 400;

/** A file's syntax. Each function, and each statement at the top, is copied out of the parser's tree when first read. */
export class SyntaxTree implements NodeSource {
  readonly text: string;
  /** Outside this span, the text and its syntax are those of the similar tree. */
  readonly changed?: Span;
  private copiedRoot?: Node;
  private lineIndex?: Lines;

  constructor(
    readonly file: SourceFile,
    readonly language: Language,
    readonly parser: Parser,
    /** What the parser reads in place of the text. It has the same length. */
    private readonly readable: string,
    /** A sound tree of a similar text, whose unchanged parts need not be parsed again. */
    similar?: SyntaxTree,
  ) {
    this.text = file.text;
    if (!similar) return;
    const old = similar.parserTree().copy();
    const edit = editBetween(similar.readable, readable);
    old.edit(edit);
    const tree = boundedParse(parser, file.path, readable, old);
    const ranges = old.getChangedRanges(tree);
    old.delete();
    liveTrees.set(this, tree);
    this.changed = {
      start: Math.min(edit.startIndex, ranges[0]?.startIndex ?? Infinity),
      end: Math.max(edit.newEndIndex, ranges.at(-1)?.endIndex ?? 0),
    };
  }

  get lines(): Lines {
    return (this.lineIndex ??= new Lines(this.text));
  }

  get root(): Node {
    if (!this.copiedRoot) {
      const { rootNode } = this.parserTree();
      this.copiedRoot = new Node(this, undefined, rootNode.type, undefined, 0, this.text.length);
      this.copyFrom(rootNode.walk(), this.copiedRoot, 0);
    }
    return this.copiedRoot;
  }

  /** The outermost function that starts at or after `start` and holds the character before `end`. */
  functionAt(start: number, end: number): Node {
    let node = this.root;
    while (node.start < start || !this.language.functionTypes.includes(node.type)) {
      node = node.children[countWhile(node.children, (child) => child.start < end) - 1]!;
    }
    return node;
  }

  /** The parser's nodes for the functions that overlap a span. Valid only until another file is parsed. */
  functionNodes(span?: Span): ParserNode[] {
    const start = span && pointAfter(this.readable.slice(0, span.start));
    const end = span && pointAfter(this.readable.slice(span.start, span.end), start);
    return this.parserTree().rootNode.descendantsOfType([...this.language.functionTypes], start, end);
  }

  /** Valid only until another file is parsed. */
  parserTree(): Tree {
    const tree = liveTrees.get(this) ?? boundedParse(this.parser, this.file.path, this.readable);
    liveTrees.delete(this);
    liveTrees.set(this, tree);
    for (const [owner, oldest] of liveTrees) {
      const characters = sum(Array.from(liveTrees.keys(), ({ text }) => text.length));
      if (liveTrees.size <= MAX_LIVE_TREES && characters <= MAX_LIVE_CHARACTERS) break;
      oldest.delete();
      liveTrees.delete(owner);
    }
    return tree;
  }

  unfold(node: Node): void {
    let depth = 0;
    for (let ancestor = node.parent; ancestor; ancestor = ancestor.parent) depth++;
    if (depth >= MAX_SYNTAX_DEPTH) {
      const place = `${this.file.path}: the code at line ${this.lines.lineAt(node.start)}`;
      throw new InputError(`${place} nests deeper than the limit of ${counted(MAX_SYNTAX_DEPTH, 'level')}`);
    }
    let original = this.parserTree().rootNode.descendantForIndex(node.start, node.end)!;
    while (original.type !== node.type) original = original.parent!;
    this.copyFrom(original.walk(), node, depth);
  }

  private copyFrom(cursor: TreeCursor, node: Node, depth: number): void {
    node.children = [];
    const isFunction = ({ type }: Node) => this.language.functionTypes.includes(type);
    const longest = depth === 0 ? 0 : isFunction(node) || node.closest(isFunction) ? Infinity : LONG_NODE;
    this.copyChildren(cursor, node, depth + 1, longest, symbolsOf(this.parser.language!));
    cursor.delete();
  }

  private copyChildren(
    cursor: TreeCursor,
    parent: Node,
    depth: number,
    longest: number,
    symbols: readonly GrammarSymbol[],
  ): void {
    if (!cursor.gotoFirstChild()) return;
    const children: Node[] = [];
    let lead: number | undefined;
    let trail: number | undefined;
    do {
      const { type, role, alone } = symbols[cursor.nodeTypeId] ?? ERROR;
      if (role === 'comment') {
        if (lead === undefined && startsLine(this.text, cursor.startIndex)) lead = cursor.startIndex;
        trail ??= trimEnd(this.text, cursor.startIndex);
        continue;
      }
      if (role === 'token') {
        if (!parent.has(type)) parent.tokens = parent.tokens.length > 0 ? [...parent.tokens, type] : alone;
      } else if (role !== 'punctuation') {
        const field = cursor.currentFieldName ?? undefined;
        const child = new Node(this, parent, type, field, cursor.startIndex, cursor.endIndex);
        child.lead = lead ?? child.start;
        children.push(child);
        if (role === 'branch') {
          const isLong = child.end - child.start > longest;
          if (isLong || depth >= MAX_SYNTAX_DEPTH || this.language.functionTypes.includes(type)) child.fold();
          else this.copyChildren(cursor, child, depth + 1, longest, symbols);
        }
      }
      lead = trail = undefined;
    } while (cursor.gotoNextSibling());
    if (trail !== undefined) parent.trail = trail;
    cursor.gotoParent();
    // A pushed array keeps room to grow, which would be most of the tree's memory.
    parent.children = children.slice();
  }
}

interface GrammarSymbol {
  readonly type: string;
  /** The tokens of every node that has only this one. */
  readonly alone: readonly string[];
  readonly role: 'branch' | 'leaf' | 'token' | 'punctuation' | 'comment';
}

const ERROR: GrammarSymbol = { type: 'ERROR', alone: [], role: 'branch' };

const symbolsOf = memo((grammar: Grammar) =>
  Array.from(grammar.types, (name: string | undefined, id): GrammarSymbol => {
    const type = name ?? '';
    return { type, alone: [type], role: roleOf(type, grammar.nodeTypeIsNamed(id)) };
  }),
);

function roleOf(type: string, isNamed: boolean): GrammarSymbol['role'] {
  if (!isNamed) return /^[()[\]{},;.:"'`]$/.test(type) ? 'punctuation' : 'token';
  if (/comment$|^line_continuation$/.test(type)) return 'comment';
  return /^(property_|type_)?identifier$/.test(type) ? 'leaf' : 'branch';
}
