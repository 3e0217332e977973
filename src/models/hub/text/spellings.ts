import { LRUCache } from 'lru-cache';
import type { Span } from '../../../core/span.js';
import type { Tokenizer } from './tokenizer.js';

/** For each word, its token ids. */
export type Spelled = readonly (readonly number[])[];

const MOST_CONTEXTS = 64;
const LONGEST_LEAD = 16;

/** How a list of words is tokenised, which depends on what stands before them: " name", ".name" and "getName" differ. */
export class Spellings {
  private readonly known = new LRUCache<string, Spelled>({ max: MOST_CONTEXTS });

  constructor(
    private readonly tokenizer: Tokenizer,
    readonly words: readonly string[],
  ) {}

  /** The words as they would be tokenised in the place of a span. */
  at(source: string, { start }: Span): Spelled {
    const before = source.slice(Math.max(0, start - LONGEST_LEAD), start);
    const letters = /[\p{L}\p{N}]+$/u.exec(before)?.[0];
    const lead = letters ? ` ${letters}` : `a${before.at(-1) ?? ' '}`;
    // The part of a camel-case name takes a capital.
    const isCapital = letters !== undefined && /\p{Lu}/u.test(source.charAt(start));
    const key = `${lead}${isCapital ? 'A' : 'a'}`;
    if (!this.known.has(key)) {
      this.known.set(
        key,
        this.words.map((word) => this.after(lead, isCapital ? capitalised(word) : word)),
      );
    }
    return this.known.get(key)!;
  }

  private after(lead: string, word: string): number[] {
    const ids = this.tokenizer.encode(lead + word);
    const spans = this.tokenizer.spans(lead + word, ids);
    return ids.filter((_, i) => spans[i]!.end > lead.length);
  }
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
