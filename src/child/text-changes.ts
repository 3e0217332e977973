import { diffWordsWithSpace } from 'diff';
import { sharedEnds } from '../core/shared-ends.js';
import type { TextChange } from '../protocol/engine.js';

/**
 * The word-sized changes that turn `before` into `after`, so that applying them keeps the cursor, folds and
 * breakpoints in place. None splits a CRLF or a surrogate pair.
 */
export function textChanges(before: string, after: string): TextChange[] {
  const changes: TextChange[] = [];
  // Splitting a whole file into words takes longer than an attack.
  const [head, tail] = sharedWords(before, after);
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

/** A minified file has no lines to cut at. */
const endsWord = (character?: string) => /^[\n ,;(){}]$/.test(character ?? '');

/** The lengths of the whole words with which both texts start, and with which both end. */
function sharedWords(a: string, b: string): [number, number] {
  let [head, tail] = sharedEnds(a, b);
  while (head > 0 && !endsWord(a[head - 1])) head--;
  while (tail > 0 && !endsWord(a.at(-tail))) tail--;
  return [head, Math.max(0, tail - 1)];
}
