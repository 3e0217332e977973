import { InputError, messageOf, ModelError } from '../core/errors.js';
import { parse, programOf } from '../languages/index.js';
import type { CompareParams, Comparison } from '../protocol/surveys.js';
import { runAttack } from './attack-job.js';
import { findSubject } from './parses.js';
import type { ModelShelf } from './model-shelf.js';

/** Attacks one function on each model, and then shows each flip to the other models. */
export async function compare(
  { models: choices, ...params }: CompareParams,
  models: ModelShelf,
  signal: AbortSignal,
  onProgress: (progress: { done: number }) => void,
): Promise<Comparison[]> {
  const { parsed, fn } = await findSubject(params.file, params.selector);
  const comparisons: Comparison[] = [];
  for (const model of choices) {
    onProgress({ done: comparisons.length });
    try {
      comparisons.push({
        model,
        reply: await runAttack({ ...params, model }, models, signal),
        transfers: [],
      });
    } catch (error) {
      if (!(error instanceof InputError || error instanceof ModelError)) throw error;
      comparisons.push({ model, failure: messageOf(error) });
    }
    signal.throwIfAborted();
  }

  const answered = comparisons.filter((comparison) => 'reply' in comparison);
  for (const own of answered.filter(({ reply }) => reply.result.flipped)) {
    const edited = await parse({ ...params.file, text: own.reply.result.source }, parsed);
    // No edit adds or moves a function that starts before this one.
    const program = programOf(edited, edited.functions[parsed.functions.indexOf(fn)]!);
    const variant = { ...program, unedited: programOf(parsed, fn).source };
    for (const { model, reply } of answered.filter((other) => other !== own)) {
      const [after] = await (await models.get(model)).predict([variant], signal);
      const { model: name, before } = reply.result;
      own.transfers.push({ model: name, before: before.prediction, after: after!.prediction });
    }
  }
  await models.favour(params.model);
  return comparisons;
}
