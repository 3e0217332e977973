import type { FunctionAnalysis } from '../analysis.js';
import { forAsWhile, whileAsFor } from '../c-family/loops.js';
import type { Node } from '../node.js';
import { refuse, type Objection, type Rewrite } from '../rewrite.js';
import { continuesLine } from './statements.js';

export function exchangeLoop(loop: Node, fn: FunctionAnalysis): Rewrite | Objection {
  if (loop.type === 'while_statement') return whileAsFor(loop);
  const clause = (field: string) => loop.childrenIn(field).filter(({ type }) => type !== 'empty_statement');
  const [setup, [condition], steps] = [clause('initializer'), clause('condition'), clause('increment')];
  if (
    setup.some((node) =>
      fn.referencesIn(node).some(({ binding }) => binding?.scope.node === loop && binding.isCaptured),
    )
  ) {
    return refuse("a closure keeps the loop's variable, of which each round has its own");
  }
  if (
    [...setup, ...steps].some(
      (node) => continuesLine(node) || /^(\{|(async|function|class|true|false)\b)/.test(node.text),
    )
  ) {
    return refuse('one of its clauses would be read differently as a statement');
  }
  if (
    [...setup, ...(loop.child('body')?.children ?? [])].some(({ text }) => /^(await\s+)?using\s/.test(text))
  ) {
    return refuse('`using` would dispose of its value at another time');
  }
  return forAsWhile(loop, { setup, condition, steps }, fn);
}
