import { memo } from '../core/memo.js';
import { withoutProse } from '../languages/code-text.js';
import type { FunctionAnalysis, Language, ParsedFile } from '../languages/index.js';
import commonNames from './names.json' with { type: 'json' };

const PLAIN_IDENTIFIER = /^[A-Za-z_]\w*$/;
const IDENTIFIER = /^[\p{L}_][\p{L}\p{Nd}_]*$/u;
const WORDS = /[\p{L}\p{N}_]+/gu;

/** Names that people give variables, most common first, in the language's case style. */
export const defaultWords = memo((language: Language): readonly string[] => {
  const words = commonNames.map((name) => language.names.spell(name.split(' ')));
  return [...new Set(words)].filter((word) => isLegalName(word, language));
});

export function isIdentifier(word: string): boolean {
  return PLAIN_IDENTIFIER.test(word) || (IDENTIFIER.test(word) && word === word.normalize('NFKC'));
}

/** A name that appears nowhere in a function's code can neither hide another there nor be hidden. */
export function isFreshIn(word: string, fn: FunctionAnalysis): boolean {
  return isLegalName(word, fn.language) && !wordsOfFunction(fn).has(word);
}

export function isFreshInFile(word: string, file: ParsedFile): boolean {
  return isLegalName(word, file.language) && !wordsOfFile(file).has(word);
}

function isLegalName(word: string, language: Language): boolean {
  return isIdentifier(word) && !language.names.isReserved(word);
}

const wordsOfFile = memo(({ text, language }: ParsedFile) => wordsOfCode(text, language));

const wordsOfFunction = memo((fn: FunctionAnalysis) => {
  const { span } = fn.info;
  const words = wordsOfCode(fn.file.text.slice(span.start, span.end), fn.language);
  // A name can be spelled in more than one way.
  for (const { name } of fn.referencesIn(span)) words.add(name);
  for (const name of fn.language.names.unseenNames?.(fn) ?? []) words.add(name);
  return words;
});

/** Strings count as code. Comments and docstrings do not. */
function wordsOfCode(source: string, language: Language): Set<string> {
  return new Set(withoutProse(source, language.prose(source)).match(WORDS));
}
