import fc from 'fast-check';
import { expect, it } from 'vitest';
import { textChanges } from '../../src/child/text-changes.js';

it('changes only the words that differ', () => {
  expect(textChanges('total = 0\nreturn total', 'path = 0\nreturn path')).toEqual([
    { start: 0, end: 5, text: 'path' },
    { start: 17, end: 22, text: 'path' },
  ]);
});

it('finds one word in a minified line of a megabyte', () => {
  const filler = 'a=b(c);'.repeat(70_000);
  const start = filler.length + 'let '.length;
  expect(textChanges(`${filler}let old;${filler}`, `${filler}let bold;${filler}`)).toEqual([
    { start, end: start + 3, text: 'bold' },
  ]);
});

it('rebuilds any text, and never cuts a CRLF or an emoji in two', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'bc', '_', ' ', '(', '\r\n', '🎭', '🎬', 'é') });
  fc.assert(
    fc.property(text, text, (before, after) => {
      let rebuilt = before;
      for (const { start, end, text } of textChanges(before, after).reverse()) {
        for (const cut of [start, end]) expect(before.slice(cut)).not.toMatch(/^[\n\udc00-\udfff]/);
        rebuilt = rebuilt.slice(0, start) + text + rebuilt.slice(end);
      }
      expect(rebuilt).toBe(after);
    }),
    { seed: 1, numRuns: 500 },
  );
});
