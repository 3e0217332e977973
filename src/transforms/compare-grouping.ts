import { countWhile } from '../core/collections.js';
import { contains, type Span } from '../core/span.js';
import type { Node } from '../languages/index.js';
import type { Composition } from './compose.js';

/**
 * Says which code that an edit carried over whole is no longer one unit, as `a && b` is not in `!a && b`. `fn` is the
 * edited function in the result.
 */
export function compareGrouping({ carried }: Composition, fn: Node): string | undefined {
  const [first, last] = [fn.start, fn.end].map((at) => countWhile(carried, ({ start }) => start < at));
  const split = carried.slice(first, last).find((span) => !holdsNode(fn, span));
  return split && `\`${split.original.text.split(/[\r\n]/, 1)[0]!}\` is no longer read as one piece`;
}

function holdsNode(node: Node, span: Span): boolean {
  if (node.start === span.start && node.codeEnd <= span.end) return true;
  const child = node.children[countWhile(node.children, ({ start }) => start <= span.start) - 1];
  return child !== undefined && contains(child, span) && holdsNode(child, span);
}
