// Valid Python that the grammar misreads, changed at the same length into what it reads correctly.
import { TOKEN } from './prose.js';

const BRACKETED_SUBJECT = /^([ \t]*match) (?=[[(].*:[ \t]*(#.*)?\r?\n\s*(#.*\r?\n\s*)*case\b)/gm;

/** The grammar may take `match [a]:` and the first `case` for an annotated `match[a]`. An operator rules that out. */
export function mask(text: string): string {
  return text.includes('match ') ? text.replace(BRACKETED_SUBJECT, '$1~') : text;
}

const STAR_BEFORE_LITERAL = String.raw`\*(?<=(?:[,=]|\b(?:in|match|return|yield)) {0,8}\*)(?=[[({"'])`;
const TOKEN_OR_STAR = new RegExp(`${TOKEN.source}|${STAR_BEFORE_LITERAL}`, 'g');

/**
 * The grammar may end a block at a line inside brackets that is indented less, so such lines are joined. Outside
 * brackets it unpacks only names, so the star of `1, *[2]` becomes a minus.
 */
export function remask(text: string): string {
  let depth = 0;
  const masked = text.replace(TOKEN_OR_STAR, (token) => {
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth--;
    if (depth === 0) return token === '*' ? '-' : token;
    return token === '\n' || token.startsWith('#') ? ' '.repeat(token.length) : token;
  });
  // With a bracket left open the error is real, and the parser would be given the rest as one line.
  return depth === 0 ? masked : text;
}
