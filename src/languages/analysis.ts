import { memo } from '../core/memo.js';
import { contains, type Span } from '../core/span.js';
import { append, countWhile, groupBy } from '../core/collections.js';
import type { Block, Language } from './language.js';
import type { Lines } from './lines.js';
import type { Node } from './node.js';
import type { FunctionInfo, ParsedFile } from './parse.js';
import type { Binding, Reference, Resolution } from './scopes.js';
import { requireValidSyntax } from './select.js';

/** Scope analysis of one function, made on first use. Throws an InputError if it has a syntax error. */
export function analyse(parsed: ParsedFile, fn: FunctionInfo): FunctionAnalysis {
  requireValidSyntax(parsed, fn);
  return analystOf(parsed)(fn);
}

/** The names in a function or a file, resolved once. */
export function resolutionOf(parsed: ParsedFile, node: Node): Resolution {
  return resolverOf(parsed)(node);
}

const resolverOf = memo((parsed: ParsedFile) => memo((node: Node) => parsed.language.names.resolve(node)));

/** Nested functions share the resolution of the outermost sound function around them. */
const analystOf = memo((parsed: ParsedFile) => {
  const outermost = new Map<FunctionInfo, FunctionInfo>();
  let outer: FunctionInfo | undefined;
  for (const fn of parsed.functions) {
    if (fn.errorLine !== undefined) continue;
    if (!outer || !contains(outer.span, fn.span)) outer = fn;
    outermost.set(fn, outer);
  }
  const families = groupBy(outermost.keys(), (fn) => outermost.get(fn)!);
  const familyOf = memo((head: FunctionInfo) => gather(parsed, families.get(head)!));
  return memo((fn: FunctionInfo) => new FunctionAnalysis(parsed, fn, familyOf(outermost.get(fn)!)));
});

/** An outermost function and those inside it. */
interface Family {
  readonly resolution: Resolution;
  readonly members: ReadonlySet<Node>;
  /** By the innermost member that holds their scope. */
  readonly bindings: ReadonlyMap<Node | undefined, Binding[]>;
}

function gather(parsed: ParsedFile, functions: readonly FunctionInfo[]): Family {
  const nodes = functions.map(({ span }) => parsed.syntax.functionAt(span.start, span.end));
  const members = new Set(nodes);
  const resolution = resolutionOf(parsed, nodes[0]!);
  const ownerOf = ({ scope: { node, parent } }: Binding) =>
    parent && (members.has(node) ? node : node.closest((ancestor) => members.has(ancestor)));
  return { resolution, members, bindings: groupBy(resolution.bindings, ownerOf) };
}

/**
 * What the transforms and a language's rules know of one function. Anonymous functions inside it are part of
 * it. Named ones are not: each has its own analysis.
 */
export class FunctionAnalysis {
  readonly language: Language;
  readonly lines: Lines;
  readonly node: Node;
  /** Its parameters and locals, in the order of their declarations. */
  readonly variables: readonly Binding[];
  readonly blocks: readonly Block[];
  /** The resolution of the outermost function around this one. */
  readonly resolution: Resolution;
  private readonly nodesByType = new Map<string, Node[]>();

  constructor(
    readonly file: ParsedFile,
    readonly info: FunctionInfo,
    family: Family,
  ) {
    this.language = file.language;
    this.lines = file.syntax.lines;
    this.node = file.syntax.functionAt(info.span.start, info.span.end);
    this.resolution = family.resolution;
    this.variables = (family.bindings.get(this.node) ?? []).filter(isVariable);
    this.index(this.node, family.members);
    const { statements } = this.language;
    this.blocks = this.nodesOf(statements.blockTypes).flatMap((node) => statements.block(node) ?? []);
  }

  private index(parent: Node, functions: ReadonlySet<Node>): void {
    for (const node of parent.children) {
      if (functions.has(node)) continue;
      append(this.nodesByType, node.type, node);
      this.index(node, functions);
    }
  }

  /** Its nodes of some types, in source order. */
  nodesOf(types: readonly string[]): Node[] {
    const nodes = ([] as Node[]).concat(...types.map((type) => this.nodesByType.get(type) ?? []));
    return nodes.sort((a, b) => a.start - b.start);
  }

  /** Absent when the body is an expression. */
  get body(): Block | undefined {
    return this.blocks.find(({ node }) => node.parent === this.node);
  }

  referencesIn(span: Span): Reference[] {
    return this.resolution.references.slice(this.countBefore(span.start), this.countBefore(span.end));
  }

  referenceAt(node: Node): Reference | undefined {
    const reference = this.resolution.references[this.countBefore(node.start)];
    return reference?.node === node ? reference : undefined;
  }

  private countBefore(offset: number): number {
    return countWhile(this.resolution.references, ({ node }) => node.start < offset);
  }

  /** How its variables may be read by name while it runs, if they may. */
  get reflection(): string | undefined {
    return reflectionOf(this);
  }

  /** One level of indentation, as the function's body has it. */
  get indentUnit(): string {
    const outer = this.lines.indentAt(this.node.start);
    const inner = this.lines.indentAt(this.body?.statements.at(-1)?.start ?? this.node.start);
    return (inner.startsWith(outer) && inner.slice(outer.length)) || '    ';
  }

  /** Where a node ends once the rest of its last line is counted in. */
  endOfLine(node: Span): number {
    return Math.min(this.lines.endOfLine(node.end - 1), this.info.span.end);
  }
}

const reflectionOf = memo((fn: FunctionAnalysis) => fn.language.names.reflection(fn));

function isVariable({ role }: Binding): boolean {
  return role === 'local' || role === 'parameter';
}
