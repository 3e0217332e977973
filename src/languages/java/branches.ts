import { swapBranches as swap } from '../c-family/branches.js';
import type { Node } from '../node.js';
import { refuse, type Objection, type Rewrite } from '../rewrite.js';

export function swapBranches(statement: Node): Rewrite | Objection | undefined {
  const hasClass = (field: string) => statement.child(field)?.some(({ type }) => type.endsWith('_body'));
  const answer = swap(statement);
  const renumbers = answer && hasClass('consequence') && hasClass('alternative');
  return renumbers ? refuse('the compiler numbers the classes in its branches in their order') : answer;
}
