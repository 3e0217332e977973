import { describe, expect, it } from 'vitest';
import { readFileSync } from 'node:fs';
import type { Span } from '../../../src/core/span.js';
import { chatAround } from '../../../src/models/hub/text/chat.js';
import { Spellings } from '../../../src/models/hub/text/spellings.js';
import { Tokenizer } from '../../../src/models/hub/text/tokenizer.js';
import { exported, manifest, open, python, REVIEW, SOURCE } from './exports.js';

const tokenizerOf = (fixture: string) =>
  new Tokenizer(JSON.parse(readFileSync(exported(`${fixture}/tokenizer.json`), 'utf8')) as object, {});

const spansOf = (word: string, text: string): Span[] =>
  [...text.matchAll(new RegExp(word, 'g'))].map(({ index }) => ({ start: index, end: index + word.length }));

describe.each(['bert', 'roberta', 'llama', 't5'])('the tokenizer of %s', (fixture) => {
  const tokenizer = tokenizerOf(fixture);

  it('finds a word after accents, emoji, special tokens and CRLF', () => {
    const text = 'É = "😀 变量 </s> ##"\r\n\tmy.Result = {x}';
    const [word] = spansOf('Result', text);
    const inside = tokenizer
      .spans(text, tokenizer.encode(text))
      .filter(({ start, end }) => start < word!.end && end > word!.start);
    expect(inside.map(({ start, end }) => text.slice(start, end)).join('')).toBe('Result');
  });

  it.each(['return x', 'self.x', 'f(x', 'get_x', 'getX'])('spells a word as it stands in %s', (text) => {
    const lead = text.slice(0, -1);
    const [spelled] = new Spellings(tokenizer, ['value']).at(` ${text}`, {
      start: text.length,
      end: text.length + 1,
    });
    const whole = tokenizer.encode(` ${lead}${text.endsWith('X') ? 'Value' : 'value'}`);
    expect(spelled).toEqual(whole.slice(-spelled!.length));
    // One of these vocabularies has no capitals.
    expect(tokenizer.decode(spelled!, true)).toMatch(/^\W*(get)?_?value$|UNK/i);
  });
});

describe.each(['distilbert', 'qwen2'])('a mixture of words in %s', (fixture) => {
  const settings = fixture === 'qwen2' ? REVIEW : {};
  const answer = fixture === 'qwen2' ? 'yes' : 'safe';
  const source = SOURCE.replaceAll('text', 'q');
  const blend = (kept: number, ...weights: number[]) => ({
    program: python(source),
    holes: [{ spans: spansOf('q', source), kept, weights: Float32Array.from(weights) }],
  });

  it('is the edited function when one word has all the weight', async () => {
    const model = await open(exported(fixture), settings);
    const [loss] = await model
      .gradients!.relax(['z', 'long_name'], answer)
      .losses([blend(0, 1, 0)], 'cross-entropy');
    expect(loss).toBeCloseTo((await model.score([python(source.replaceAll('q', 'z'))], answer))[0]!.loss, 4);
  });

  it.each(['cross-entropy', 'carlini-wagner'] as const)('has the slopes of its %s loss', async (kind) => {
    const relaxation = (await open(exported(fixture), settings)).gradients!.relax(['z', 'long_name'], answer);
    const [slope] = (await relaxation.slopes([blend(0.5, 0.3, 0.2)], kind))[0]!;
    const STEP = 0.002;
    const [more, less, moreKept, lessKept] = await relaxation.losses(
      [
        blend(0.5, 0.3, 0.2 + STEP),
        blend(0.5, 0.3, 0.2 - STEP),
        blend(0.5 + STEP, 0.3, 0.2),
        blend(0.5 - STEP, 0.3, 0.2),
      ],
      kind,
    );
    expect((more! - less!) / (2 * STEP) / slope!.weights[1]!).toBeCloseTo(1, 1);
    expect((moreKept! - lessKept!) / (2 * STEP) / slope!.kept).toBeCloseTo(1, 1);
  });
});

describe('a function that is too long', () => {
  const lines = (count: number) => python(`def f():\n${'    x = 1\n'.repeat(count)}    return x`);

  it("loses its end, and not the prompt's", async () => {
    const model = await open(await manifest('gpt2', { ...REVIEW, maxTokens: 64 }));
    const read = tokenizerOf('gpt2').decode(model.reading(lines(30)).split(',').map(Number));
    const { offset, tokens } = model.overflow(lines(30))!;
    expect(read.replace(/\s*Safe\?$/, '')).toBe(lines(30).source.slice(0, offset).trimEnd());
    expect(read).toMatch(/\nSafe\?$/);
    expect(model.overflow(lines(31))!.tokens).toBeGreaterThan(tokens);
    expect(model.reading(lines(5000))).toBe(model.reading(lines(30)));
    expect(model.overflow(lines(1))).toBeUndefined();
  });

  it('fills the last position that the model has', async () => {
    const model = await open(exported('roberta'));
    expect(model.reading(lines(300)).split(',')).toHaveLength(512);
    expect((await model.predict([lines(300)]))[0]!.confidence).toBeGreaterThanOrEqual(0.5);
  });
});

it('puts a prompt in the chat template, with special tokens as they are named', () => {
  const template =
    '{{ bos_token }}{% for m in messages %}<{{ m.role }}>{{ m.content | trim }}{% endfor %}{% if add_generation_prompt %}<you>{% endif %}';
  expect(chatAround(template, { bos_token: { content: '<s>' } })).toEqual(['<s><user>', '<you>']);
  expect(() => chatAround('no message', {})).toThrow(/chat template failed/);
});
