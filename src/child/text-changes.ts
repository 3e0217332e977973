import { diffWordsWithSpace } from 'diff';
import type { TextChange } from '../protocol/engine.js';

/**
 * The word-sized changes that turn `before` into `after`, so that applying them keeps the cursor, folds and
 * breakpoints in place. None splits a CRLF or a surrogate pair.
 */
export function textChanges(before: string, after: string): TextChange[] {
  const changes: TextChange[] = [];
  // Splitting a whole file into words takes longer than an attack.
  const [head, tail] = sharedLines(before, after);
  const middleOf = (text: string) => text.slice(head, text.length - tail);
  let offset = head;
  for (const { value, added, removed } of diffWordsWithSpace(middleOf(before), middleOf(after))) {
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

/** The lengths of the whole lines with which both texts start, and with which both end. */
function sharedLines(a: string, b: string): [number, number] {
  const shortest = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  for (let i = 0; i < shortest && a[i] === b[i]; i++) if (a[i] === '\n') head = i + 1;
  for (let i = 1; i <= shortest - head && a.at(-i) === b.at(-i); i++) if (a.at(-i) === '\n') tail = i - 1;
  return [head, tail];
}
