// Where a prompt ends and its completion begins, in a model's own tokens.
import type { Tokenizer } from '../models/hub/text/tokenizer.js';

/** The function ends before the first line that is not indented. */
const END_OF_FUNCTION = /\n(?=\S)/;

export class Prompt {
  readonly tokens: readonly number[];
  /** What the model is shown. */
  private readonly shown: string;

  constructor(
    private readonly text: string,
    private readonly tokenizer: Tokenizer,
    private readonly endTokens: readonly number[],
  ) {
    // Some tokenizers join a line end to the next line's indent, and then the model must write it.
    this.shown = this.tokensAfter(text, `${text}    x`) ? text : text.trimEnd();
    this.tokens = [...tokenizer.opening, ...tokenizer.encode(this.shown)];
  }

  isFinishedBy(completion: readonly number[]): boolean {
    return this.endTokens.includes(completion.at(-1)!) || END_OF_FUNCTION.test(this.bodyOf(completion));
  }

  /** The prompt and the completion, up to the end of the function. */
  programOf(completion: readonly number[]): string {
    const [body = ''] = this.bodyOf(completion).split(END_OF_FUNCTION);
    return `${(this.text.trimEnd() + body).trimEnd()}\n`;
  }

  /** The completion that writes a solution, and then stops. */
  completionOf(solution: string): number[] {
    const whole = `${(this.text + solution).trimEnd()}\n`;
    const tokens =
      this.tokensAfter(this.shown, whole) ?? this.tokenizer.encode(whole.slice(this.shown.length));
    return [...tokens, ...this.endTokens.slice(0, 1)];
  }

  /** All that follows the prompt's last visible character. */
  private bodyOf(completion: readonly number[]): string {
    // Decoded alone, a text may lose its first space.
    const before = this.tokens.slice(-1);
    const text = this.tokenizer.decode([
      ...before,
      ...completion.filter((token) => !this.endTokens.includes(token)),
    ]);
    return this.shown.slice(this.text.trimEnd().length) + text.slice(this.tokenizer.decode(before).length);
  }

  /** Undefined if a token of `whole` reaches across the end of `start`. */
  private tokensAfter(start: string, whole: string): number[] | undefined {
    const [own, all] = [this.tokenizer.encode(start), this.tokenizer.encode(whole)];
    return own.every((token, i) => all[i] === token) ? all.slice(own.length) : undefined;
  }
}
