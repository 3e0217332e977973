import { range } from '../../../core/lists.js';
import { memo } from '../../../core/memo.js';
import type { Program } from '../../../core/source.js';
import type { Span } from '../../../core/span.js';
import type { Prompt } from '../../prompt.js';
import type { Tokenizer } from './tokenizer.js';

export interface Framing {
  readonly prompt: Prompt;
  /** The text around the prompt, from a chat template. */
  readonly around: readonly [string, string];
  /** The special tokens around that. */
  readonly opening: readonly number[];
  readonly closing: readonly number[];
  /** The most tokens in all. */
  readonly limit: number;
}

export interface Reading {
  readonly ids: readonly number[];
  /** Each token's place, counted from the function's start. The prompt's lie outside the function. */
  spans(): Span[];
  readonly overflow?: { offset: number; tokens: number };
}

/** Few functions have more characters to a token than this. */
const LONG_TOKEN = 12;
/** A cut changes only the tokens next to it. */
const UNSURE_TOKENS = 32;
const NOWHERE: Span = { start: -1, end: -1 };

/** Turns a function into a model's tokens. One that is too long loses its own end, and never the prompt's. */
export class Reader {
  constructor(
    readonly tokenizer: Tokenizer,
    readonly framing: Framing,
  ) {}

  /** What the model reads, found without tokenising the far end of a long function. */
  readonly read = memo((program: Program): Omit<Reading, 'overflow'> => {
    const source = program.source.slice(0, LONG_TOKEN * this.framing.limit);
    const start = this.readAll({ ...program, source });
    const isEnough = source === program.source || (start.overflow?.tokens ?? 0) > UNSURE_TOKENS;
    return isEnough ? start : this.readAll(program);
  });

  readAll(program: Program): Reading {
    const { opening, closing, limit } = this.framing;
    const { text, offset } = this.textOf(program);
    const ids = this.tokenizer.encode(text);
    const locate = () =>
      this.tokenizer.spans(text, ids).map(({ start, end }) => ({ start: start - offset, end: end - offset }));
    const framed = (inner: readonly number[], spans: () => Span[]) => ({
      ids: [...opening, ...inner, ...closing],
      spans: () => [...opening.map(() => NOWHERE), ...spans(), ...closing.map(() => NOWHERE)],
    });
    const excess = opening.length + ids.length + closing.length - limit;
    if (excess <= 0) return framed(ids, locate);

    const spans = locate();
    const cut = Math.max(0, spans.findLastIndex(({ start }) => start < program.source.length) + 1 - excess);
    const kept = range(ids.length).toSpliced(cut, excess);
    // A blank that was cut leaves the line before it whole.
    const firstUnseen = program.source.slice(spans[cut]!.start).search(/\S|$/) + spans[cut]!.start;
    return {
      ...framed(
        kept.map((i) => ids[i]!),
        () => kept.map((i) => spans[i]!),
      ),
      overflow: { offset: firstUnseen, tokens: excess },
    };
  }

  textOf(program: Program): { text: string; offset: number } {
    const [before, after] = this.framing.around;
    const { text, offset } = this.framing.prompt.fill(program);
    return { text: before + text + after, offset: before.length + offset };
  }
}
