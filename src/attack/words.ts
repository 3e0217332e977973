import { memo } from '../core/memo.js';
import { subTokens } from '../core/words.js';
import type { Language } from '../languages/index.js';
import { defaultWords } from '../transforms/index.js';

/** One list for each language, so that the model embeds it once. */
const defaultWordsOf = memo(defaultWords);

/**
 * The user's words, or else the common ones. Models copy from their input, so the common ones gain the parts of a
 * target as names; `hints` indexes those.
 */
export function wordsFor(language: Language, given?: readonly string[], target?: string) {
  if (given || target === undefined) return { words: given ?? defaultWordsOf(language), hints: [] };
  const parts = subTokens(target);
  const endings = parts.map((_, start) => language.names.spell(parts.slice(start)));
  const hinted = [...new Set([...endings, ...parts])];
  return { words: [...new Set([...hinted, ...defaultWordsOf(language)])], hints: hinted.map((_, i) => i) };
}
