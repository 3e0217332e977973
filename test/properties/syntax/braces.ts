// What Java, JavaScript and TypeScript spell alike.
import { indented, type Lines, type Syntax } from './syntax.js';

/** `head { body } head { body }`, without the clauses that have no body. */
export function braced(...clauses: [head: string, body: Lines | undefined][]): Lines {
  const lines = clauses.flatMap(([head, body], index) =>
    body ? [`${index > 0 ? '} ' : ''}${head} {`, ...indented(body)] : [],
  );
  return [...lines, '}'];
}

export function bracedValue(head: string, body: Lines): Lines {
  return [`${head} {`, ...indented(body), '};'];
}

export function countingLoop(keyword: string, name: string, body: Lines): Lines {
  return braced([`for (${keyword} ${name} = 0; ${name} < 3 && more(); ${name}++)`, body]);
}

export const OPERATORS = { true: 'true', false: 'false', and: '&&', or: '||', not: '!' };

export const braces = {
  choice: (test, left, right) => `(${test} ? ${left} : ${right})`,
  simple: (statement) => `${statement};`,
  branch: (test, body, otherwise) => braced([`if (${test})`, body], ['else', otherwise]),
  loop: (test, body) => braced([`while (${test})`, body]),
} satisfies Partial<Syntax>;
