// Reads a prediction, and scores if there are log-probabilities, from what a chat model wrote.
import { LEAST_SHARE_OF_LABELS, NO_LABEL } from '../../core/answers.js';
import { argMax, rankedBy, sum } from '../../core/lists.js';
import { logOf, type Answer } from './answer.js';

interface Token {
  readonly token: string;
  readonly logprob: number;
}

/** A token of the reply, with the likeliest tokens at its place. */
interface Step extends Token {
  readonly rivals: readonly Token[];
}

const RIVALS_KEPT = 3;

/** Without case, and without the blanks, quotes and Markdown that come before an answer. */
const bare = (text: string) => text.toLowerCase().replace(/^[\s*_`"'#([]+/, '');
const ANSWER_PREFIX = /^(the )?answer(:| is\b:?)/;

/** A label counts only at the start of a reply: further on, it may be part of "not safe". */
export function labelledAnswer(text: string, steps: readonly Step[], labels: readonly string[]): Answer {
  const opening = bare(bare(text).replace(ANSWER_PREFIX, ''));
  const said = rankedBy(labels, ({ length }) => length).find(
    (label) => opening.startsWith(bare(label)) && !/^[\p{L}\p{N}]/u.test(opening.slice(bare(label).length)),
  );
  const labelOf = ({ token }: Token) => {
    const start = bare(token).trimEnd();
    const begun = labels.filter((label) => start && bare(label).startsWith(start));
    // A mere start of a label is evidence only where the model is known to be giving one.
    return (
      labels.find((label) => bare(label) === start) ?? (said && begun.length === 1 ? begun[0] : undefined)
    );
  };
  const step = steps.find((each) => (said ? labelOf(each) === said : bare(each.token)));
  const listed = step?.rivals ?? [];
  const share = sum(listed.filter(labelOf).map(({ logprob }) => Math.exp(logprob)));
  if (!share || (!said && share < LEAST_SHARE_OF_LABELS)) return { prediction: said ?? NO_LABEL };

  // A label that is not listed is less likely than any token that is.
  const unlisted = Math.exp(Math.min(...listed.map(({ logprob }) => logprob))) / 2;
  const weights = labels.map(
    (label) =>
      sum(listed.filter((rival) => labelOf(rival) === label).map(({ logprob }) => Math.exp(logprob))) ||
      unlisted,
  );
  return {
    prediction: said ?? labels[argMax(weights)]!,
    logScores: new Map(labels.map((label, i) => [label, logOf(weights[i]! / sum(weights))])),
  };
}

/** The rivals of a free reply leave it at one token, and are taken to be as sure of the rest. */
export function freeAnswer(text: string, steps: readonly Step[]): Answer {
  if (!steps.length) return { prediction: text };
  const whole = sum(steps.map(({ logprob }) => logprob));
  const logScores = new Map([[text, whole]]);
  let written = '';
  for (const { token, logprob, rivals } of steps) {
    for (const rival of rivals.filter((other) => other.token !== token).slice(0, RIVALS_KEPT)) {
      const other = (written + rival.token).trim();
      if (!logScores.has(other)) logScores.set(other, whole - logprob + rival.logprob);
    }
    written += token;
  }
  return { prediction: text, logScores };
}
