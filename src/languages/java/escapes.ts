// Java translates `\u0061` and its like before it reads anything else, even in a comment.

/** An escape, or an escaped backslash, which cannot start one. */
const ESCAPE = /\\\\|\\u+([\da-fA-F]{4})/g;

const characterOf = (hex: string) => String.fromCharCode(parseInt(hex, 16));

export function unescaped(text: string): string {
  if (!text.includes('\\')) return text;
  return text.replace(ESCAPE, (match, hex?: string) => (hex ? characterOf(hex) : match));
}

/** Replaces each escape with a stand-in of the same length that the grammar reads as the compiler would. */
export function maskEscapes(text: string): string {
  return text.replace(ESCAPE, (match, hex?: string) => {
    const character = hex && characterOf(hex);
    if (!character || character === '\\' || character === '\0') return match;
    if (/[\w$\u0080-\uffff]/.test(character)) return 'u'.repeat(match.length);
    const standIn = character === '\r' ? '\n' : character;
    // An escaped slash may be the end of `*/`, and an escaped star its start.
    return character === '*' ? standIn.padStart(match.length) : standIn.padEnd(match.length);
  });
}
