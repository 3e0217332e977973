import { Edit, type Point } from 'web-tree-sitter';
import { sharedEnds } from '../core/shared-ends.js';

/** The one replacement, from the first difference to the last, that turns a text into another. */
export function editBetween(before: string, after: string): Edit {
  const [head, tail] = sharedEnds(before, after);
  const startPosition = pointAfter(before.slice(0, head));
  return new Edit({
    startIndex: head,
    oldEndIndex: before.length - tail,
    newEndIndex: after.length - tail,
    startPosition,
    oldEndPosition: pointAfter(before.slice(head, before.length - tail), startPosition),
    newEndPosition: pointAfter(after.slice(head, after.length - tail), startPosition),
  });
}

/** Where a text ends if it starts at `from`. */
export function pointAfter(text: string, from: Point = { row: 0, column: 0 }): Point {
  let [row, lineStart] = [from.row, -from.column];
  for (let end = -1; (end = text.indexOf('\n', end + 1)) >= 0; row++) lineStart = end + 1;
  return { row, column: text.length - lineStart };
}
