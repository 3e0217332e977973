import type { FunctionAnalysis } from './analysis.js';
import { append } from '../core/collections.js';
import { exitsOf } from './jumps.js';
import type { Block } from './language.js';
import type { Node } from './node.js';
import type { Binding, Reference } from './scopes.js';

/** `to` has to run after `from`. */
export interface Dependence {
  readonly from: Node;
  readonly to: Node;
  readonly kind: 'read-after-write' | 'write-after-read' | 'write-after-write' | 'control';
  /** The variable, for all but control. */
  readonly name?: string;
}

export interface DependenceGraph {
  /** In source order. One that holds others stands for all of their reads and writes. */
  readonly statements: readonly Node[];
  readonly edges: readonly Dependence[];
}

/**
 * The order that a function's variables and jumps impose on its statements. Edges join the statements of one
 * block, and each statement to the one that holds it. They do not cover aliases, or what a call does.
 */
export function dependenceGraph(fn: FunctionAnalysis): DependenceGraph {
  const statements = new Set(fn.blocks.flatMap((block) => block.statements));
  const edges = fn.blocks.flatMap((block) => {
    const from = block.node.closest((node) => statements.has(node));
    const held = from ? block.statements.map((to): Dependence => ({ from, to, kind: 'control' })) : [];
    return [...held, ...dependencesIn(block, fn)];
  });
  return { statements: [...statements].sort((a, b) => a.start - b.start), edges };
}

/** The edges within one block. One that follows from others through a later write or barrier is left out. */
export function dependencesIn(block: Block, fn: FunctionAnalysis): Dependence[] {
  if (block.statements.length < 2) return [];
  const mayNeverEnd = (statement: Node) => !fn.language.statements.completes(statement, fn);
  // By name, not by variable, so that no declaration moves to where it would hide another.
  return [...controlEdges(block, fn, mayNeverEnd), ...dataEdges(block, fn, ({ name }) => name)];
}

/**
 * The part of a block's order that no legal swap or rename changes, and that is the same with or without the
 * file. It goes by variable, and leaves out what a compiler may know of whether a statement ends.
 */
export function stableDependencesIn(block: Block, fn: FunctionAnalysis): Dependence[] {
  if (block.statements.length < 2) return [];
  return [...controlEdges(block, fn), ...dataEdges(block, fn, ({ binding, name }) => binding ?? name)];
}

/** Nothing crosses a statement that may jump or has to keep its place. */
function controlEdges(
  { statements, prologue }: Block,
  fn: FunctionAnalysis,
  isAlsoBarrier?: (statement: Node) => boolean,
): Dependence[] {
  const rules = fn.language.statements;
  const exits = exitsOf(fn);
  const edges: Dependence[] = [];
  let barrier: Node | undefined;
  let since: Node[] = [];
  for (const [index, to] of statements.entries()) {
    if (barrier) edges.push({ from: barrier, to, kind: 'control' });
    if (index < prologue || exits.has(to) || rules.isAnchored(to) || isAlsoBarrier?.(to)) {
      for (const from of since) edges.push({ from, to, kind: 'control' });
      [barrier, since] = [to, []];
    } else since.push(to);
  }
  return edges;
}

/** What two references have in common when they count as the same variable. */
type Key = Binding | string;
type KeyOf = (reference: Reference) => Key;

function dataEdges({ statements }: Block, fn: FunctionAnalysis, keyOf: KeyOf): Dependence[] {
  const edges: Dependence[] = [];
  const writer = new Map<Key, Node>();
  const readers = new Map<Key, Node[]>();
  for (const to of statements) {
    const { reads, writes } = accessesOf(to, fn, keyOf);
    for (const [key, name] of reads) {
      const from = writer.get(key);
      if (from) edges.push({ from, to, kind: 'read-after-write', name });
      if (!writes.has(key)) append(readers, key, to);
    }
    for (const [key, name] of writes) {
      const from = writer.get(key);
      if (from) edges.push({ from, to, kind: 'write-after-write', name });
      for (const from of readers.get(key) ?? []) edges.push({ from, to, kind: 'write-after-read', name });
      writer.set(key, to);
      readers.delete(key);
    }
  }
  return edges;
}

/** The variables that a statement reads and writes, with their names. */
function accessesOf(statement: Node, fn: FunctionAnalysis, keyOf: KeyOf) {
  const reads = new Map<Key, string>();
  const writes = new Map<Key, string>();
  for (const reference of fn.referencesIn(statement)) {
    const { name, access, node } = reference;
    if (access === 'read' || access === 'update') reads.set(keyOf(reference), name);
    if (access !== 'read' || fn.language.statements.isMutatedAt(node)) writes.set(keyOf(reference), name);
  }
  return { reads, writes };
}
