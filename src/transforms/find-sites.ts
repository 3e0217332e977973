import type { Kind } from '../core/kinds.js';
import type { Span } from '../core/span.js';
import { analyse, type FunctionAnalysis, type FunctionInfo, type ParsedFile } from '../languages/index.js';
import { doubt } from '../languages/rewrite.js';
import { aliasParameter } from './alias-parameter.js';
import { branchSwap } from './branch-swap.js';
import { insertComment } from './insert-comment.js';
import { insertDeadCode } from './insert-dead-code.js';
import { insertPrint } from './insert-print.js';
import { loopExchange } from './loop-exchange.js';
import { PlannedSite } from './planned-site.js';
import { renameField } from './rename-field.js';
import { renameLocal } from './rename-local.js';
import { renameParameter } from './rename-parameter.js';
import { reorder } from './reorder.js';
import { replaceBoolean } from './replace-boolean.js';
import type { Refusal, Site, SiteOptions } from './site.js';
import type { Proposal, Transform } from './transform.js';
import { whitespace } from './whitespace.js';

const TRANSFORMS: readonly Transform[] = [
  renameLocal,
  renameParameter,
  aliasParameter,
  renameField,
  replaceBoolean,
  insertDeadCode,
  insertPrint,
  insertComment,
  whitespace,
  reorder,
  loopExchange,
  branchSwap,
];

export interface Findings {
  sites: Site[];
  refused: Refusal[];
}

/**
 * The edits on offer in a function, and those refused. A named function inside it has its own.
 * Throws an InputError if the function has a syntax error or nests too deeply.
 */
export function findSites(parsed: ParsedFile, info: FunctionInfo, options: SiteOptions = {}): Findings {
  const { kinds, allowUnproven = false, variableAt } = options;
  const fn = analyse(parsed, info);
  const isWanted = (proposal: Proposal) => variableAt === undefined || renamesAt(variableAt, proposal, fn);
  const findings: Findings = { sites: [], refused: [] };
  for (const transform of TRANSFORMS) {
    if (kinds && !kinds.includes(transform.kind)) continue;
    for (const proposal of proposalsOf(transform, fn, allowUnproven).filter(isWanted)) {
      judge(proposal, transform.kind, fn, allowUnproven, findings);
    }
  }
  return findings;
}

/** A kind that is never proved is refused once, not at every place. */
function proposalsOf(transform: Transform, fn: FunctionAnalysis, allowUnproven: boolean): Proposal[] {
  if (transform.doubt === undefined) return transform.propose(fn);
  const objection = doubt(transform.doubt);
  if (!allowUnproven) return [{ at: fn.node.start, objection }];
  return transform.propose(fn).map((proposal) => ({ objection, ...proposal }));
}

/** A refused alias has no plan, so a variable is known by its declaration. */
function renamesAt(offset: number, { at, name, plan }: Proposal, fn: FunctionAnalysis): boolean {
  const touches = ({ start, end }: Span) => start <= offset && offset <= end;
  if (plan?.word === 'field') return plan.occurrences!().some(touches);
  return fn.variables.some(
    (variable) =>
      variable.name === name &&
      variable.declaration.start === at &&
      variable.references.some(({ node }) => touches(node)),
  );
}

function judge(
  { at, name, objection, plan }: Proposal,
  kind: Kind,
  fn: FunctionAnalysis,
  allowUnproven: boolean,
  findings: Findings,
): void {
  const line = fn.lines.lineAt(at);
  if (!objection || (objection.isDoubt && allowUnproven)) {
    findings.sites.push(new PlannedSite(kind, line, name, !objection, fn, plan!));
    return;
  }
  const reason = objection.isDoubt ? `unproven: ${objection.reason}` : objection.reason;
  findings.refused.push(name === undefined ? { kind, line, reason } : { kind, line, name, reason });
}
