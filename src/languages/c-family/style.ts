import type { BodyLayout, Setting } from '../language.js';

export const C_LAYOUT = {
  lineComment: '//',
  separator: ' ',
  isFreeForm: true,
  booleanTypes: ['true', 'false'],
};

export const IN_CLASS: Setting = ['class Snippet {\n', '\n}'];

export function camelCase(subTokens: readonly string[]): string {
  return subTokens
    .map((token, index) => (index === 0 ? token : token.charAt(0).toUpperCase() + token.slice(1)))
    .join('');
}

/** Braces after a parenthesis hold statements, or the members of a class, or the cases of a switch. */
export function bracedBodies(methodHead: string): BodyLayout {
  return {
    opener: /^\s*\{$|\)[^()]{0,200}(?<![:=,]\s?)(?<!\s)\s?\{$/,
    closer: /^\s*\}/,
    contexts: [[`${methodHead}\n`, '\n} }'], IN_CLASS, [`${methodHead} switch (a) {\n`, '\n} } }']],
    blank: [' ', ' '],
  };
}
