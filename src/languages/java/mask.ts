// Valid Java that the grammar rejects or misreads, changed at the same length into what it reads correctly.
import { maskEscapes } from './escapes.js';

const QUALIFIED_RECORD_PATTERN = /\b(?:case|instanceof) +\w+(?:\.\w+)+(?= *\()/g;
const FINAL_PATTERN = /\bcase +final\b/g;

export function mask(text: string): string {
  return maskEscapes(text)
    .replace(QUALIFIED_RECORD_PATTERN, (head) => head.replaceAll('.', '_'))
    .replace(FINAL_PATTERN, (head) => 'case'.padEnd(head.length));
}
