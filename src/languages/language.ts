import type { Node as ParserNode } from 'web-tree-sitter';
import type { Span } from '../core/span.js';
import type { FunctionAnalysis } from './analysis.js';
import type { Node } from './node.js';
import type { Code, Objection, Rewrite } from './rewrite.js';
import type { Binding, Resolution } from './scopes.js';

/** Everything that the engine knows about one language. Each language's folder exports one. */
export interface Language {
  readonly id: string;
  readonly dialects: readonly Dialect[];
  /** The comments and docstrings in one function's text, in order. A lexical scan, so it is cheap. */
  prose(functionSource: string): Span[];
  /** The types of node that are comments, in a language where only the parser can be sure of them. */
  readonly commentTypes?: readonly string[];
  /** A text of the same length, which the grammar reads as the language reads the original. */
  mask?(text: string): string;
  /** A costlier mask for valid code that the grammar rejects. It is tried only after a syntax error. */
  remask?(text: string): string;
  /** The types of node that can be a function. */
  readonly functionTypes: readonly string[];
  /** Describes a node of one of those types, unless it is anonymous or only a signature. */
  heading(node: ParserNode, text: string): Heading | undefined;
  /** A function that was cut out of its file parses in one of these. The likeliest comes first. */
  settings(functionSource: string): readonly Setting[];
  readonly bodies: BodyLayout;
  readonly names: NameRules;
  readonly statements: StatementRules;
  readonly snippets: Snippets;
  readonly control: ControlRules;
}

/** The texts before and after a piece of code. The first is empty or one whole line. */
export type Setting = readonly [before: string, after: string];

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
  /** A syntax error that the grammar lets pass. */
  readonly isBroken?: boolean;
}

/** How to tell the bodies of functions by their indentation, when a syntax error has misled the parser. */
export interface BodyLayout {
  /** Matches a line that ends the head of a function. */
  readonly opener: RegExp;
  /** Matches the first line after a body. */
  readonly closer: RegExp;
  /** Any sound body parses in one of these. */
  readonly contexts: readonly Setting[];
  /** The first and last characters of a body that is otherwise blank. */
  readonly blank: readonly [string, string];
}

export interface NameRules {
  /** Whether an identifier must never be a new name: a keyword, or a name that snippets rely on. */
  isReserved(word: string): boolean;
  /** Names that a new variable must avoid, though the function's text may not hold them. */
  unseenNames?(fn: FunctionAnalysis): Iterable<string>;
  /** Joins lower-case sub-tokens in the language's style for variables. */
  spell(subTokens: readonly string[]): string;
  /** Resolves the names in a function or a whole file. */
  resolve(node: Node): Resolution;
  /** How the function's variables may be read by name while it runs, if they may. */
  reflection(fn: FunctionAnalysis): string | undefined;
  /** What stands against renaming a variable, beyond its pin and reflection. */
  renameObjection(variable: Binding, fn: FunctionAnalysis): Objection | undefined;
  /** What has to precede a new name at this use of the old one. */
  prefixAt?(use: Node): string;
  /** The statement that copies a parameter to the word. */
  alias(parameter: Binding, fn: FunctionAnalysis): Code | Objection;
  /** The fields of its class that the function uses. */
  fields(fn: FunctionAnalysis): Field[];
}

export interface Field {
  readonly name: string;
  /** Its first use in the function. */
  readonly use: Node;
  readonly objection: Objection | undefined;
  /** Every place in the file that a new name replaces. */
  occurrences(): readonly Span[];
}

export interface StatementRules {
  readonly blockTypes: readonly string[];
  /** The statements in a node of one of those types, unless they are not run like a function's. */
  block(node: Node): Block | undefined;
  /** For each type of node that jumps, the types of statement that stop it short of leaving the function. */
  readonly jumps: Readonly<Record<string, readonly string[]>>;
  /** The types of statement that can go on running after an exception inside them. */
  readonly handlerTypes: readonly string[];
  /** Whether the statement has a meaning beyond being run, so that it keeps its place and its neighbours. */
  isAnchored(statement: Node): boolean;
  /** Whether the line above says something about this statement's line, so that no line may come between them. */
  isTiedToLineAbove?(statement: Node): boolean;
  /** True only if the compiler is sure to hold that the next statement can be reached. */
  completes(statement: Node, fn: FunctionAnalysis): boolean;
  /** Whether the variable at this use has a method called on it or a part of it assigned. */
  isMutatedAt(use: Node): boolean;
  /** Whether the statement cannot fail, runs no other code, and touches only variables that nothing else sees. */
  isInert(statement: Node, fn: FunctionAnalysis): boolean;
  /** What stands against exchanging the statement at `index` with the next, beyond dependences and effects. */
  reorderObjection?(block: Block, index: number, fn: FunctionAnalysis): Objection | undefined;
}

export interface Block {
  readonly node: Node;
  readonly statements: readonly Node[];
  /** How many statements must stay first: a docstring, directives, a call of the parent's constructor. */
  readonly prologue: number;
}

export interface Snippets {
  readonly lineComment: string;
  /** What follows a simple statement when another shares its line. */
  readonly separator: string;
  /** Whether a statement that holds others can share a line. */
  readonly isFreeForm: boolean;
  /** The lines of a statement that declares the word and never runs. */
  deadCode(indentUnit: string): Code[];
  print(fn: FunctionAnalysis): Code | Objection;
  readonly booleanTypes: readonly string[];
  /** An expression that holds the word and can stand in for the literal. */
  boolean(literal: Node, fn: FunctionAnalysis): Code | Objection;
}

export interface ControlRules {
  readonly loopTypes: readonly string[];
  /** The loop as one of the other sort. */
  exchangeLoop(loop: Node, fn: FunctionAnalysis): Rewrite | Objection;
  readonly branchTypes: readonly string[];
  /** The statement with its test negated and its branches swapped. Undefined when it has only one. */
  swapBranches(branch: Node, fn: FunctionAnalysis): Rewrite | Objection | undefined;
}
