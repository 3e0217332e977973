// Valid Python that the grammar misreads, changed at the same length into what it reads correctly.
import { TOKEN } from './prose.js';

const BRACKETED_SUBJECT = /match (?<=^[ \t]*match )(?=[[(].*:[ \t]*(#.*)?\r?\n\s*(#.*\r?\n\s*)*case\b)/gm;

const RUN_OF_COMMENTS = /#(?<=^([ \t]*)#).*(?:\s*\n\1#.*)+/gm;
const LONG_RUN = 2000;

export function mask(text: string): string {
  // At each comment the grammar reads on to the next line of code, so a long run of them is made one.
  const joined = text.replace(RUN_OF_COMMENTS, (run) =>
    run.length < LONG_RUN ? run : run.replace(/[\r\n]/g, ' '),
  );
  // It may take `match [a]:` and the first `case` for an annotated `match[a]`. An operator rules that out.
  return joined.replace(BRACKETED_SUBJECT, 'match~');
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
