import type { Node as ParserNode } from 'web-tree-sitter';
import type { Span } from '../core/span.js';

/** Everything that the engine knows about one language. Each folder beside this file exports one. */
export interface Language {
  readonly id: string;
  readonly dialects: readonly Dialect[];
  /** The comments and docstrings in one function's text, in order. A lexical scan, so it is cheap. */
  prose(functionSource: string): Span[];
  /** The types of node that can be a function. */
  readonly functionTypes: readonly string[];
  /** Describes a node of one of those types, unless it lacks a name or a body. */
  heading(node: ParserNode): Heading | undefined;
}

/** A tree-sitter grammar and the files that it reads. */
export interface Dialect {
  readonly grammar: string;
  readonly extensions: readonly string[];
  readonly editorIds: readonly string[];
}

export interface Heading {
  readonly name: ParserNode;
  /** Where the function's text starts. It ends with the node. */
  readonly start: number;
  readonly isConstructor: boolean;
}
