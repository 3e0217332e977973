import type { Variant } from '../core/results.js';
import { contains } from '../core/span.js';
import { parse, resolutionOf, type FunctionInfo, type ParsedFile } from '../languages/index.js';
import { composeFile, editsOf } from './apply.js';
import { compareBindings } from './compare-bindings.js';
import { compareGrouping } from './compare-grouping.js';
import { PlannedSite } from './planned-site.js';
import type { Pick } from './site.js';

export type Validation = Accepted | Rejected;

export interface Accepted {
  readonly valid: true;
  readonly variant: Variant;
  /** The edited file, parsed afresh. */
  readonly parsed: ParsedFile;
  /** Finds a function of the original file in the edited one. */
  locate(original: FunctionInfo): FunctionInfo;
}

export interface Rejected {
  readonly valid: false;
  readonly reason: string;
  /** The function of the original file where the fault is, if it is in one. */
  readonly fn?: FunctionInfo;
}

/**
 * Makes the edits, parses the result, and checks that names and grouping mean what they did. It knows nothing of
 * the transforms' rules: only which text is new, and where the rest came from.
 */
export async function validate(before: ParsedFile, picks: readonly Pick[]): Promise<Validation> {
  const composition = composeFile(before, picks);
  const after = await parse({ ...before.syntax.file, text: composition.source }, before);
  const byOrigin = new Map(after.functions.map((fn) => [composition.originOf(fn.span.start), fn]));
  const nodeOf = ({ syntax }: ParsedFile, { span }: FunctionInfo) => syntax.functionAt(span.start, span.end);
  const compare = compareBindings(composition, picks);
  const renamesField = picks.some(({ site }) => site.kind === 'rename-field');

  const functions = outermostEdited(picks);
  for (const fn of functions) {
    const edited = byOrigin.get(fn.span.start);
    if (!edited || edited.errorLine !== undefined)
      return { valid: false, fn, reason: `${fn.name} no longer parses` };
    const node = nodeOf(after, edited);
    const fault =
      compareGrouping(composition, node) ??
      (!renamesField &&
        compare(resolutionOf(before, nodeOf(before, fn)), after.language.names.resolve(node)));
    // Keeping the nodes of every edited function would double the memory that a whole file takes.
    if (functions.length > 1) node.fold();
    if (fault) return { valid: false, fn, reason: `in ${fn.name}, ${fault}` };
  }
  if (before.errorLine === undefined && after.errorLine !== undefined) {
    return { valid: false, reason: `line ${after.errorLine} of the result does not parse` };
  }
  const fault =
    renamesField && compare(resolutionOf(before, before.syntax.root), resolutionOf(after, after.syntax.root));
  if (fault) return { valid: false, reason: fault };

  const variant = { source: composition.source, edits: editsOf(picks) };
  return { valid: true, variant, parsed: after, locate: (fn) => byOrigin.get(fn.span.start)! };
}

function outermostEdited(picks: readonly Pick[]): FunctionInfo[] {
  const edited = new Set(picks.map(({ site }) => PlannedSite.of(site).fn.info));
  const outermost: FunctionInfo[] = [];
  for (const fn of [...edited].sort((a, b) => a.span.start - b.span.start)) {
    if (outermost.length === 0 || !contains(outermost.at(-1)!.span, fn.span)) outermost.push(fn);
  }
  return outermost;
}
