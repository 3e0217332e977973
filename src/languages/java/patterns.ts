import type { Span } from '../../core/span.js';
import { completes } from '../c-family/completes.js';
import type { Node } from '../node.js';
import { between } from '../rewrite.js';

export interface PatternScope {
  readonly extents: readonly Span[];
  /** False when it is unsure whether the variable outlives its statement. */
  readonly isExact: boolean;
}

/** A pattern variable is in scope wherever its pattern is sure to have matched. */
export function patternScope(variable: Node): PatternScope {
  let test = variable.closest(({ type }) => type === 'instanceof_expression' || type === 'switch_label')!;
  if (test.type === 'switch_label')
    return { extents: [between(variable.start, test.parent!.end)], isExact: true };

  const extents: Span[] = [];
  /** The value of `test` that implies a match. */
  let matchesWhen = true;
  for (let outer = test.parent!; ; test = outer, outer = outer.parent!) {
    if (outer.has('!')) matchesWhen = !matchesWhen;
    else if (outer.has(matchesWhen ? '&&' : '||')) extents.push(between(test.end, outer.end));
    else if (outer.type !== 'parenthesized_expression') break;
  }

  const owner = test.parent!;
  if (owner.type === 'guard' && matchesWhen) extents.push(owner.parent!.parent!);
  if (test.field !== 'condition') return { extents, isExact: true };
  const afterwards = between(owner.end, owner.parent!.end);
  if (owner.type !== 'if_statement' && owner.type !== 'ternary_expression') {
    return {
      extents: [...extents, matchesWhen ? between(test.end, owner.end) : afterwards],
      isExact: matchesWhen,
    };
  }
  const matched = owner.child(matchesWhen ? 'consequence' : 'alternative');
  const unmatched = owner.child(matchesWhen ? 'alternative' : 'consequence');
  if (matched) extents.push(matched);
  if (completes(unmatched, () => true)) return { extents, isExact: true };
  return { extents: [...extents, afterwards], isExact: endsInJump(unmatched) };
}

function endsInJump(statement: Node | undefined): boolean {
  if (statement?.type === 'block') return endsInJump(statement.children.at(-1));
  return /^(return|throw|continue)_statement$/.test(statement?.type ?? '');
}
