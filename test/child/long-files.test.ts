import fc from 'fast-check';
import { expect, it } from 'vitest';
import { outline } from '../../src/child/glance-jobs.js';
import { parseOnce } from '../../src/child/parses.js';
import { range } from '../../src/core/lists.js';
import { parse } from '../../src/languages/index.js';
import { TextReceiver, TextSender } from '../../src/protocol/held-texts.js';

const path = 'long.py';
const LONG = range(1000)
  .map((i) => `def f${i}(a):\n    return a + ${i}\n\n`)
  .join('');

it('delivers any run of texts whole, however many files take turns', () => {
  const file = fc.record({
    path: fc.constantFrom('a', 'b', 'c', 'd', 'e', 'f'),
    text: fc.string({ unit: fc.constantFrom('a', 'b', '\r\n', '🎭', '🎬') }),
  });
  fc.assert(
    fc.property(fc.array(file, { maxLength: 30, size: 'max' }), (files) => {
      const [sender, receiver] = [new TextSender(), new TextReceiver()];
      for (const each of files)
        expect(receiver.unpack(JSON.parse(JSON.stringify(sender.pack(each))) as typeof each)).toEqual(each);
    }),
    { seed: 1, numRuns: 200 },
  );
});

it('sends a text once, and then only what was typed', () => {
  const sender = new TextSender();
  const texts = [LONG, LONG, LONG.replace('a + 500', 'a + -500')];
  expect(texts.map((text) => sender.pack({ path, text }).text)).toEqual([LONG, '', '-']);
});

it('outlines only the functions that meet the lines asked for', async () => {
  const functions = outline(await parse({ path, text: LONG }), [{ firstLine: 1502, lastLine: 1504 }]);
  expect(functions.map(({ selector }) => selector.function)).toEqual(['f500', 'f501']);
});

it('follows typing, through half-typed code, to the functions that a fresh parse finds', async () => {
  for (const typed of ['a + 500', 'len(', 'len(a)', '"', 'a\n\ndef g(b):\n    return b']) {
    const file = { path, text: LONG.replace('a + 500', typed) };
    expect((await parseOnce(file)).functions).toEqual((await parse(file)).functions);
    expect(parseOnce({ ...file })).toBe(parseOnce(file));
  }
});
