import { diffWordsWithSpace } from 'diff';
import type { TextChange } from '../protocol/engine.js';

/**
 * The word-sized changes that turn `before` into `after`, so that applying them keeps the cursor, folds and
 * breakpoints in place. None splits a CRLF or a surrogate pair.
 */
export function textChanges(before: string, after: string): TextChange[] {
  const changes: TextChange[] = [];
  let offset = 0;
  for (const { value, added, removed } of diffWordsWithSpace(before, after)) {
    const end = added ? offset : offset + value.length;
    if (added || removed) {
      const touching = changes.at(-1)?.end === offset ? changes.pop() : undefined;
      const text = (touching?.text ?? '') + (added ? value : '');
      changes.push({ start: touching?.start ?? offset, end, text });
    }
    offset = end;
  }
  return changes;
}
