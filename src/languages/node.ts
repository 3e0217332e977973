import type { Span } from '../core/span.js';

/** What a node needs of the tree that it belongs to. */
export interface NodeSource {
  readonly text: string;
  /** Fills in the children of a folded node. */
  unfold(node: Node): void;
}

const NONE: readonly never[] = [];

/**
 * A named node of a syntax tree, as a plain object: reading the parser's own nodes crosses into WebAssembly
 * for every property. Comments are left out.
 */
export class Node implements Span {
  /** Where the comments on the lines directly above start, or else where the node does. */
  lead: number;
  /** Where its last child ends, if only comments follow that. */
  trail?: number;
  private loadedTokens: readonly string[] = NONE;
  private loaded: readonly Node[] | undefined = NONE;

  constructor(
    readonly source: NodeSource,
    readonly parent: Node | undefined,
    readonly type: string,
    /** The role that the parent gives this node, such as `body`. */
    readonly field: string | undefined,
    readonly start: number,
    readonly end: number,
  ) {
    this.lead = start;
  }

  get children(): readonly Node[] {
    if (!this.loaded) this.source.unfold(this);
    return this.loaded!;
  }

  set children(children: readonly Node[]) {
    this.loaded = children;
  }

  /** The keywords and operators among the children, each once. */
  get tokens(): readonly string[] {
    if (!this.loaded) this.source.unfold(this);
    return this.loadedTokens;
  }

  set tokens(tokens: readonly string[]) {
    this.loadedTokens = tokens;
  }

  /** Leaves the children to be loaded on first use. */
  fold(): void {
    this.loaded = undefined;
  }

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  /** Where a semicolon could be left out, JavaScript's grammars give a statement the comments that follow it. */
  get codeEnd(): number {
    const last = this.children.at(-1);
    const end = this.trail ?? this.end;
    return last?.end === end ? last.codeEnd : end;
  }

  get spansLines(): boolean {
    return /[\r\n]/.test(this.text);
  }

  child(field: string): Node | undefined {
    return this.children.find((child) => child.field === field);
  }

  childrenIn(field: string): Node[] {
    return this.children.filter((child) => child.field === field);
  }

  childOfType(type: string): Node | undefined {
    return this.children.find((child) => child.type === type);
  }

  has(token: string): boolean {
    return this.tokens.includes(token);
  }

  /** Whether this node is the given field of a parent of the given type. */
  isIn(parentType: string, field: string): boolean {
    return this.field === field && this.parent?.type === parentType;
  }

  /** The nearest ancestor that passes the test. */
  closest(test: (ancestor: Node) => boolean): Node | undefined {
    let ancestor = this.parent;
    while (ancestor && !test(ancestor)) ancestor = ancestor.parent;
    return ancestor;
  }

  /** Whether this node or any inside it passes the test. */
  some(test: (node: Node) => boolean): boolean {
    return test(this) || this.children.some((child) => child.some(test));
  }

  /** This node and those inside it that pass the test, in source order. */
  filter(test: (node: Node) => boolean, found: Node[] = []): Node[] {
    if (test(this)) found.push(this);
    for (const child of this.children) child.filter(test, found);
    return found;
  }
}
