// Misnomer's own protocol, which docs/remote-models.md describes.
import * as z from 'zod';
import { counted } from '../../core/counted.js';
import { argMax } from '../../core/lists.js';
import type { Program } from '../../core/source.js';
import { logOf, spelled, type Answer } from './answer.js';
import type { Discretion } from './discretion.js';
import type { Endpoint, Transport } from './endpoint.js';
import { parseReply } from './reply.js';

const NOT_A_PROBABILITY = 'a score must be a probability from 0 to 1';
/** Rounding can take a softmax just past 1. */
const Probability = z.number(NOT_A_PROBABILITY).min(0, NOT_A_PROBABILITY).max(1.001, NOT_A_PROBABILITY);

const Result = z
  .object({
    scores: z
      .record(z.string(), Probability)
      .refine((scores) => Object.values(scores).some(Boolean), 'no label has a score above 0')
      .nullish(),
    prediction: z.string().nullish(),
  })
  .refine(
    ({ scores, prediction }) => scores ?? typeof prediction === 'string',
    'needs scores or a prediction',
  )
  .refine(
    ({ scores, prediction }) =>
      !scores || typeof prediction !== 'string' || Object.hasOwn(scores, prediction),
    'the prediction is not among the scores',
  );

const Reply = z.object({ id: z.number(), results: z.array(Result) });

export const PROTOCOL_TASKS = ['classify', 'summarize', 'generate'] as const;

export class ProtocolEndpoint implements Endpoint {
  readonly programsPerRequest = 16;
  readonly parallelRequests = 1;
  private lastId = 0;

  constructor(
    readonly transport: Transport,
    private readonly discretion: Discretion,
    readonly task: (typeof PROTOCOL_TASKS)[number],
  ) {}

  async ask(programs: readonly Program[], signal: AbortSignal): Promise<Answer[]> {
    const id = ++this.lastId;
    const request = { id, programs: programs.map(({ language, source }) => ({ language, source })) };
    const text = await this.transport.send(request, signal);
    try {
      return this.read(text, id, programs.length);
    } catch (error) {
      // A command's next line might be the real reply to this request.
      await this.transport.stop?.();
      throw error;
    }
  }

  private read(text: string, id: number, count: number): Answer[] {
    const { discretion } = this;
    const reply = parseReply(text, Reply, discretion);
    if (reply.id !== id) throw discretion.error(`it answered request ${id} with the id ${reply.id}`);
    if (reply.results.length !== count) {
      throw discretion.error(
        `it gave ${counted(reply.results.length, 'result')} for ${counted(count, 'program')}`,
      );
    }
    const said = (answer: string) => spelled(this.task, discretion.answer(answer));
    return reply.results.map(({ scores, prediction }) => {
      // A summarizer's `getUser` and `get_user` are one answer.
      const totals = new Map<string, number>();
      for (const [answer, score] of Object.entries(scores ?? {}))
        totals.set(said(answer), (totals.get(said(answer)) ?? 0) + score);
      return {
        prediction:
          typeof prediction === 'string'
            ? said(prediction)
            : [...totals.keys()][argMax([...totals.values()])]!,
        logScores: scores ? new Map([...totals].map(([answer, total]) => [answer, logOf(total)])) : undefined,
      };
    });
  }
}
