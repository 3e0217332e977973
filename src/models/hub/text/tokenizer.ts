import { Tokenizer as HubTokenizer } from '@huggingface/tokenizers';
import type { Span } from '../../../core/span.js';

/** The package's own declarations do not resolve under Node's module rules. */
interface Library {
  readonly model: { unk_token_id?: number; config: { continuing_subword_prefix?: string | null } };
  encode(text: string, options: { add_special_tokens: boolean }): { ids: number[] };
  decode(
    ids: readonly number[],
    options: { skip_special_tokens: boolean; clean_up_tokenization_spaces: boolean },
  ): string;
}

/** A model's own tokenizer, with the offsets that the library does not give. */
export class Tokenizer {
  /** The special tokens that the model expects before and after a text. */
  readonly opening: readonly number[];
  readonly closing: readonly number[];
  private readonly library: Library;
  private readonly marks = new Map<number, string>();

  constructor(file: object, config: object) {
    this.library = new (HubTokenizer as new (file: object, config: object) => Library)(file, config);
    const bare = this.encode('a');
    const wrapped = this.library.encode('a', { add_special_tokens: true }).ids;
    const start = wrapped.indexOf(bare[0]!);
    this.opening = wrapped.slice(0, start);
    this.closing = wrapped.slice(start + bare.length);
  }

  /** Every kind of line end reads as a line feed. */
  encode(text: string): number[] {
    const clean = text.replace(/\r\n?/g, '\n').replaceAll('\uFEFF', '');
    return this.library.encode(clean, { add_special_tokens: false }).ids;
  }

  decode(ids: readonly number[], withSpecial = false): string {
    const options = { skip_special_tokens: !withSpecial, clean_up_tokenization_spaces: false };
    return ids.length ? this.library.decode(ids, options) : '';
  }

  /**
   * Where each of a text's tokens stands. Tokenizers change case, blanks and accents, but keep the order of ASCII
   * marks, so tokens are found by those. A token that has none gets the gap between its neighbours.
   */
  spans(text: string, ids: readonly number[]): Span[] {
    let marks = '';
    const offsets: number[] = [];
    for (const { 0: character, index } of text.matchAll(/\S/gu)) {
      marks += marksOf(character);
      while (offsets.length < marks.length) offsets.push(index);
    }
    const spans: { start: number; end: number }[] = [];
    let [next, end, placed] = [0, 0, 0];
    for (const id of ids) {
      const own = this.marksOfToken(id);
      const at = own ? marks.indexOf(own, next) : -1;
      if (at < 0) {
        spans.push({ start: end, end: text.length });
        continue;
      }
      const start = offsets[at]!;
      for (const between of spans.slice(placed)) between.end = start;
      next = at + own.length;
      end = offsets[next - 1]! + 1;
      placed = spans.push({ start, end });
    }
    return spans;
  }

  private marksOfToken(id: number): string {
    if (!this.marks.has(id)) {
      const { unk_token_id, config } = this.library.model;
      const text = id === unk_token_id ? '' : this.decode([id], true);
      const prefix = config.continuing_subword_prefix ?? '';
      this.marks.set(
        id,
        marksOf(text.startsWith(prefix) && text !== prefix ? text.slice(prefix.length) : text),
      );
    }
    return this.marks.get(id)!;
  }
}

function marksOf(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[^!-~]/g, '')
    .toLowerCase();
}
