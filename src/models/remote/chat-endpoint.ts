// OpenAI's chat completions API, which llama.cpp, vLLM, Ollama and most hosts also serve.
import * as z from 'zod';
import { IMPOSSIBLE } from '../../core/answers.js';
import { messageOf } from '../../core/errors.js';
import type { Program } from '../../core/source.js';
import type { Task } from '../../core/tasks.js';
import type { Answer } from './answer.js';
import { freeAnswer, labelledAnswer } from './chat-answer.js';
import type { ChatSettings } from './chat-settings.js';
import type { Discretion } from './discretion.js';
import type { Endpoint, Transport } from './endpoint.js';
import { parseReply } from './reply.js';

const Token = z.object({
  token: z.string(),
  /** JSON has no minus infinity: servers write null or -9999. */
  logprob: z
    .number()
    .nullable()
    .transform((value) => Math.max(IMPOSSIBLE, value ?? IMPOSSIBLE)),
});
const Step = Token.extend({ top_logprobs: z.array(Token).nullish() });
const Choice = z.object({
  message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
  finish_reason: z.string().nullish(),
  logprobs: z.object({ content: z.array(Step).nullish() }).nullish(),
});
const Completion = z.object({ choices: z.array(Choice).min(1) });

/** A server that refuses one of the optional parameters names it, and is asked again for less. */
const CONCESSIONS = [
  { complaint: /top_logprobs|logprobs of 20/, change: { top_logprobs: 5 } },
  { complaint: /log.?prob/i, change: { logprobs: undefined, top_logprobs: undefined } },
  { complaint: /temperature/, change: { temperature: undefined } },
  // Such a model reasons first, at a length that is not known.
  { complaint: /max_tokens\W+is not supported/, change: { max_tokens: undefined } },
];

const THOUGHTS = /^\s*<think>.*?(<\/think>|$)/s;

export class ChatEndpoint implements Endpoint {
  readonly task: Task;
  readonly labels?: readonly string[];
  readonly programsPerRequest = 1;
  readonly maySample = true;
  readonly parallelRequests: number;
  private conceded: typeof CONCESSIONS = [];

  constructor(
    readonly transport: Transport,
    private readonly discretion: Discretion,
    private readonly settings: ChatSettings,
  ) {
    this.labels = settings.labels;
    this.task = this.labels ? 'classify' : 'generate';
    this.parallelRequests = settings.parallelRequests;
  }

  async ask([program]: readonly Program[], signal: AbortSignal): Promise<Answer[]> {
    const { discretion, labels } = this;
    const reply = parseReply(await this.post(program!, signal), Completion, discretion);
    const { message, finish_reason, logprobs } = reply.choices[0]!;
    const text = discretion.answer((message.content ?? message.refusal ?? '').replace(THOUGHTS, '').trim());
    if (!text && finish_reason === 'length' && !/^\s+$/.test(message.content ?? ''))
      throw discretion.error('it used up its tokens before it answered (add #max_tokens=N to the URL)');

    const steps = (logprobs?.content ?? []).map((step) => ({ ...step, rivals: step.top_logprobs ?? [] }));
    // The tokens of a model that reasons first are not those of its answer.
    const first = steps.find(({ token }) => token.trim());
    const own = first && text.startsWith(first.token.trim()) ? steps : [];
    return [labels ? labelledAnswer(text, own, labels) : freeAnswer(text, own)];
  }

  private async post(program: Program, signal: AbortSignal, made = this.conceded): Promise<string> {
    const { servedModel, prompt, maxTokens } = this.settings;
    const request = {
      model: servedModel,
      messages: [{ role: 'user', content: prompt.fill(program).text }],
      temperature: 0,
      max_tokens: maxTokens,
      logprobs: true,
      top_logprobs: 20,
    };
    for (const { change } of CONCESSIONS.filter((each) => made.includes(each)))
      Object.assign(request, change);
    try {
      const reply = await this.transport.send(request, signal);
      // Only now is it known that the parameter was the cause, and not just a word in the error.
      if (made.length > this.conceded.length) this.conceded = made;
      return reply;
    } catch (error) {
      const [, refusal = ''] =
        /^: HTTP (?:400|403|422)\b(.*)/.exec(messageOf(error).slice(this.discretion.name.length)) ?? [];
      const next = CONCESSIONS.find(
        (concession) => !made.includes(concession) && concession.complaint.test(refusal),
      );
      if (!next) throw error;
      return this.post(program, signal, [...made, next]);
    }
  }
}
