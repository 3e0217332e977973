// The stand-in follows the reference of OpenAI's chat completions API.
import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../../src/core/errors.js';
import { range } from '../../../src/core/lists.js';
import { Random } from '../../../src/core/random.js';
import { attack } from '../../../src/index.js';
import { WORD_COUNTER } from '../../support/samples.js';
import { standIn } from '../../support/stand-in.js';
import { ONE, opened, programOf } from './support.js';

interface Request {
  messages: { role: string; content: string }[];
  logprobs?: boolean;
  max_tokens?: number;
}

const PATH = '/v1/chat/completions';

/** Each step gives the probabilities of the likeliest tokens, the chosen one first. */
function completion(content: string | null, steps?: Record<string, number>[], finish_reason = 'stop') {
  const tokens = steps?.map((step) => {
    const top_logprobs = Object.entries(step).map(([token, p]) => ({
      token,
      logprob: Math.log(p),
      bytes: null,
    }));
    return { ...top_logprobs[0]!, top_logprobs };
  });
  const choice = {
    index: 0,
    message: { role: 'assistant', content },
    logprobs: tokens ? { content: tokens } : null,
  };
  return { object: 'chat.completion', choices: [{ ...choice, finish_reason }] };
}

async function answering(reply: object, fragment = '') {
  return opened(`${(await standIn(() => reply)).origin}${PATH}${fragment}`);
}

describe('a chat endpoint', () => {
  it('takes its settings from the fragment, which it does not send, and is flipped', async () => {
    const { origin, received } = await standIn<Request>(({ messages }) =>
      messages[0]!.content.includes('danger')
        ? completion('Bad.', [{ Bad: 0.6, Good: 0.2 }])
        : completion('good', [{ good: 0.8, bad: 0.2 }]),
    );
    const model = await opened(
      `${origin}${PATH}#model=org/m&labels=good,bad&prompt=Rate this {language}:\\n{code}`,
    );
    const result = await attack(WORD_COUNTER, model, { words: ['calm', 'danger'], target: 'BAD' });
    expect([result.flipped, result.before.prediction, result.after.prediction]).toEqual([
      true,
      'good',
      'bad',
    ]);
    expect(result.after.confidence).toBeCloseTo(0.75);
    expect(received[0]).toMatchObject({
      path: PATH,
      body: {
        model: 'org/m',
        temperature: 0,
        logprobs: true,
        messages: [{ role: 'user', content: `Rate this python:\n${WORD_COUNTER.text.trimEnd()}` }],
      },
    });
    expect(() => model.normalize('ugly')).toThrow(InputError);
  });

  it.each<[string, Record<string, number>[] | undefined, string, number]>([
    ['Safe', [{ Safe: 0.5, ' safe': 0.1, Vul: 0.2, The: 0.1 }], 'safe', 0.75],
    [
      '**Vulnerable**',
      [{ '**': 1 }, { Vul: 0.9, Safe: 0.1 }, { nerable: 1 }, { '**': 1 }],
      'vulnerable',
      0.9,
    ],
    ['Answer: safe', undefined, 'safe', 1],
    ['<think>Vulnerable?</think>\nSafe', [{ '<think>': 1 }, { Safe: 0.6, Vul: 0.4 }], 'safe', 1],
    ['It is not vulnerable', undefined, '(no label)', 1],
    ['Safety first', undefined, '(no label)', 1],
    ['The code is fine', [{ The: 0.99, Vulnerable: 0.001 }], '(no label)', 1],
    ['This code', [{ This: 0.6, Vulnerable: 0.3, Safe: 0.1 }], 'vulnerable', 0.75],
  ])('reads the label in %j', async (content, steps, prediction, confidence) => {
    const [answer] = await (
      await answering(completion(content, steps), '#labels=safe,vulnerable')
    ).predict(ONE);
    expect(answer).toEqual({ prediction, confidence: expect.closeTo(confidence) as number });
  });

  it('takes neither a refusal nor chance for a flip', async () => {
    const attackOn = async (reply: (prompt: string) => string) => {
      const { origin } = await standIn<Request>(({ messages }) => completion(reply(messages[0]!.content)));
      return attack(WORD_COUNTER, await opened(origin + PATH), { iterations: 40 });
    };
    const isUnedited = (prompt: string) => prompt.includes(WORD_COUNTER.text.trimEnd());
    expect(await attackOn((prompt) => (isUnedited(prompt) ? 'no' : 'I cannot help.'))).toMatchObject({
      flipped: false,
    });
    await expect(attackOn(() => 'I cannot help.')).rejects.toThrow('none of the labels');
    const random = new Random(0);
    expect(await attackOn(() => random.pick(['yes', 'no', 'no', 'no', 'no']))).toMatchObject({
      flipped: false,
      note: expect.stringContaining('more than one way') as string,
    });
  });

  it('scores a free reply by its least certain token', async () => {
    const model = await answering(
      completion('adds up', [
        { adds: 0.8, sums: 0.1 },
        { ' up': 0.5, ' two': 0.25 },
      ]),
      '#prompt={code}',
    );
    const [score] = await model.score(ONE, 'adds up');
    expect([model.task, score!.loss, score!.margin]).toEqual([
      'generate',
      expect.closeTo(-Math.log(0.4)),
      expect.closeTo(Math.log(2)),
    ]);
    expect((await model.score(ONE, 'adds two'))[0]!.margin).toBeCloseTo(-Math.log(2));
  });

  it('goes on without the parameters that a server refuses', async () => {
    const { origin, received } = await standIn<Request>(({ logprobs, max_tokens }, response) => {
      const refused = max_tokens ? 'max_tokens' : logprobs && 'logprobs';
      const message = `Unsupported parameter: '${String(refused)}' is not supported with this model.`;
      return refused
        ? response.writeHead(400).end(JSON.stringify({ error: { message } }))
        : completion('No.');
    });
    const model = await opened(origin + PATH);
    for (const source of ['a', 'b'])
      expect(await model.predict([programOf(source)])).toEqual([{ prediction: 'no', confidence: 1 }]);
    expect(received).toHaveLength(4);
  });

  it('keeps a parameter that an error merely mentions', async () => {
    const { origin, received } = await standIn<Request>(({ messages }, response) =>
      messages[0]!.content.includes('temperature')
        ? response.writeHead(400).end('Too long: def temperature')
        : completion('No.'),
    );
    const model = await opened(origin + PATH);
    await expect(model.predict([programOf('def temperature(): pass')])).rejects.toThrow('Too long');
    await model.predict(ONE);
    expect(received.at(-1)!.body).toMatchObject({ temperature: 0 });
  });

  it('does not take a reply that was cut short before its answer for a flip', async () => {
    await expect((await answering(completion(null, undefined, 'length'))).predict(ONE)).rejects.toThrow(
      '#max_tokens=',
    );
  });

  it('bounds the requests under way', async () => {
    let [open, most] = [0, 0];
    const { origin } = await standIn(async (_, __, count) => {
      most = Math.max(most, ++open);
      while (count < 3 && most < 3) await setTimeout(5);
      await setTimeout(20);
      open--;
      return completion('yes');
    });
    await (
      await opened(origin + PATH, { parallelRequests: 3 })
    ).predict(range(10).map((i) => programOf(String(i))));
    expect(most).toBe(3);
  });

  it.each([
    `${PATH}#modle=m`,
    `${PATH}#labels=a,A`,
    `${PATH}#prompt=no code`,
    `${PATH}#max_tokens=0`,
    '/v1#model=m',
  ])('refuses %s before it sends anything', async (rest) => {
    const { origin } = await standIn(() => completion('yes'));
    await expect(opened(origin + rest)).rejects.toThrow(InputError);
  });
});
