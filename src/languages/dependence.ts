import type { FunctionAnalysis } from './analysis.js';
import { append } from '../core/collections.js';
import { exitsOf } from './jumps.js';
import type { Block } from './language.js';
import type { Node } from './node.js';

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
  return block.statements.length < 2 ? [] : [...controlEdges(block, fn), ...dataEdges(block, fn)];
}

/** Nothing crosses a statement that may jump, may never end, or has to keep its place. */
function controlEdges({ statements, prologue }: Block, fn: FunctionAnalysis): Dependence[] {
  const rules = fn.language.statements;
  const exits = exitsOf(fn);
  const edges: Dependence[] = [];
  let barrier: Node | undefined;
  let since: Node[] = [];
  for (const [index, to] of statements.entries()) {
    if (barrier) edges.push({ from: barrier, to, kind: 'control' });
    if (index < prologue || exits.has(to) || rules.isAnchored(to) || !rules.completes(to, fn)) {
      for (const from of since) edges.push({ from, to, kind: 'control' });
      [barrier, since] = [to, []];
    } else since.push(to);
  }
  return edges;
}

/** Goes by name, not by variable, so that no declaration moves to where it would hide another. */
function dataEdges({ statements }: Block, fn: FunctionAnalysis): Dependence[] {
  const edges: Dependence[] = [];
  const writer = new Map<string, Node>();
  const readers = new Map<string, Node[]>();
  for (const to of statements) {
    const { reads, writes } = accessesOf(to, fn);
    for (const name of reads) {
      const from = writer.get(name);
      if (from) edges.push({ from, to, kind: 'read-after-write', name });
      if (!writes.has(name)) append(readers, name, to);
    }
    for (const name of writes) {
      const from = writer.get(name);
      if (from) edges.push({ from, to, kind: 'write-after-write', name });
      for (const from of readers.get(name) ?? []) edges.push({ from, to, kind: 'write-after-read', name });
      writer.set(name, to);
      readers.delete(name);
    }
  }
  return edges;
}

function accessesOf(statement: Node, fn: FunctionAnalysis): { reads: Set<string>; writes: Set<string> } {
  const reads = new Set<string>();
  const writes = new Set<string>();
  for (const { name, access, node } of fn.referencesIn(statement)) {
    if (access === 'read' || access === 'update') reads.add(name);
    if (access !== 'read' || fn.language.statements.isMutatedAt(node)) writes.add(name);
  }
  return { reads, writes };
}
