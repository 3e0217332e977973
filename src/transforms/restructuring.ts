import type { Node } from '../languages/node.js';
import { isObjection, WORD, type Code, type Objection, type Rewrite } from '../languages/rewrite.js';
import type { Proposal } from './transform.js';

/** Proposes a language's rewrite of a statement. It takes a word if it needs a new variable. */
export function proposeRewrite(statement: Node, answer: Rewrite | Objection): Proposal {
  if (isObjection(answer)) return { at: statement.start, objection: answer };
  const rewrites = () => [answer];
  return {
    at: statement.start,
    plan: holdsWord(answer.parts) ? { word: 'variable', rewrites } : { rewrites },
  };
}

function holdsWord(parts: Code): boolean {
  return parts.some(
    (part) => part === WORD || (typeof part === 'object' && 'parts' in part && holdsWord(part.parts)),
  );
}
