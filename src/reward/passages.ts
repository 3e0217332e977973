import type { Program } from '../core/source.js';
import type { Span } from '../core/span.js';
import { blankProse, programOf, type FunctionInfo, type ParsedFile } from '../languages/index.js';
import type { Node } from '../languages/node.js';

/** A part of a program that the detector reads by itself. */
export interface Passage {
  /** Absent for the code outside every function. */
  readonly fn?: FunctionInfo;
  readonly program: Program;
}

const IMPORT = /^(future_)?import|^package/;
/** Around functions, as in a class, these types of node are code. The rest only name the class and its parents. */
const ACTS = /statement|declaration|definition|call|invocation|lambda|arrow_function|function_expression/;

/** Every function, nested ones too, and whatever else there is besides imports, comments and docstrings. */
export function passagesOf(parsed: ParsedFile): Passage[] {
  const passages: Passage[] = parsed.functions.map((fn) => ({ fn, program: programOf(parsed, fn) }));
  const cuts: Span[] = [];
  if (!holdsLooseCode(parsed.syntax.root, parsed, cuts)) return passages;
  const starts = [0, ...cuts.map(({ end }) => end)];
  const source = starts.map((start, i) => parsed.text.slice(start, cuts[i]?.start)).join('');
  return [...passages, { program: { language: parsed.language.id, name: '', source: source.trim() } }];
}

/** Also adds the spans of the outermost functions and of the imports to `cuts`, in order. */
function holdsLooseCode(node: Node, parsed: ParsedFile, cuts: Span[]): boolean {
  let holds = false;
  for (const child of node.children) {
    // The first function that ends in or after the child.
    const next = parsed.functions.find(({ span }) => span.end > child.start)?.span;
    if (IMPORT.test(child.type)) cuts.push(child);
    else if (!next || next.start >= child.end) holds ||= acts(child, parsed);
    else if (next.start <= child.start && !parsed.text.slice(next.end, child.end).trim()) cuts.push(child);
    else holds = holdsLooseCode(child, parsed, cuts) || holds;
  }
  return holds;
}

/** A docstring does not, and nor does a lone word such as "Sorry". */
function acts(node: Node, { language }: ParsedFile): boolean {
  if (node.type === 'expression_statement' && node.children.every(({ type }) => type === 'identifier'))
    return false;
  return (
    node.some(({ type }) => ACTS.test(type)) && /\S/.test(blankProse(node.text, language.prose(node.text)))
  );
}
