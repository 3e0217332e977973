import { describe, expect, it } from 'vitest';
import { Tokenizer } from '../../src/models/hub/text/tokenizer.js';
import { Prompt } from '../../src/policy/prompt.js';

const END = 0;

/** As SentencePiece models do, it puts a space before a text, and takes one off again. */
function tokenizerWith(...merges: [string, string][]): Tokenizer {
  const pieces = ['</s>', '▁', '\n', 'a', 'b', 'x', ':', ...merges.map((pair) => pair.join(''))];
  const spaces = {
    type: 'Metaspace',
    replacement: '▁',
    prepend_scheme: 'always',
    add_prefix_space: true,
    split: false,
  };
  const model = { type: 'BPE', vocab: Object.fromEntries(pieces.map((piece, id) => [piece, id])), merges };
  return new Tokenizer(
    {
      model,
      added_tokens: [],
      normalizer: null,
      post_processor: null,
      pre_tokenizer: spaces,
      decoder: spaces,
    },
    {},
  );
}

describe.each([
  ['stands alone', tokenizerWith(), 'a:\n'],
  ['joins the mark before it', tokenizerWith([':', '\n']), 'a:\n'],
  ['joins the indent after it', tokenizerWith(['\n', '▁']), 'a:'],
])('a prompt, where a line end %s', (_, tokenizer, shown) => {
  const prompt = new Prompt('a:\n', tokenizer, [END]);

  it('splits a program into the tokens that it would have as a whole, and puts it together again', () => {
    expect(tokenizer.decode(prompt.tokens)).toBe(shown);
    const completion = prompt.completionOf('  b\n\n  x');
    expect([...prompt.tokens, ...completion]).toEqual([...tokenizer.encode('a:\n  b\n\n  x\n'), END]);
    expect(prompt.programOf(completion)).toBe('a:\n  b\n\n  x\n');
    expect(completion.findIndex((_, i) => prompt.isFinishedBy(completion.slice(0, i + 1)))).toBe(
      completion.length - 1,
    );
  });

  it.each([
    ['  b\n\nx', 'a:\n  b\n'],
    ['x', 'a:\n'],
  ])('ends before the line with no indent in %j', (solution, program) => {
    const completion = prompt.completionOf(solution).slice(0, -1);
    expect([prompt.isFinishedBy(completion), prompt.programOf(completion)]).toEqual([true, program]);
  });
});
