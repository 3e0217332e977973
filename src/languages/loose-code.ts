import type { Span } from '../core/span.js';
import { blankProse } from './code-text.js';
import type { Node } from './node.js';
import type { ParsedFile } from './parse.js';

const IMPORT = /^(future_)?import|^package/;
/** Around functions, as in a class, these types of node are code. The rest only name the class and its parents. */
const ACTS = /statement|declaration|definition|call|invocation|lambda|arrow_function|function_expression/;

/** The text outside a file's functions and imports, if any of it is code. */
export function looseCodeOf(parsed: ParsedFile): string | undefined {
  const cuts: Span[] = [];
  if (!holdsLooseCode(parsed.syntax.root, parsed, cuts)) return undefined;
  const starts = [0, ...cuts.map(({ end }) => end)];
  return starts
    .map((start, i) => parsed.text.slice(start, cuts[i]?.start))
    .join('')
    .trim();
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
