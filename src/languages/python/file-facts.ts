// What a whole module does that bears on each of its functions. Where a search of the text decides, it errs
// on the side of caution.
import { memo } from '../../core/memo.js';
import type { FunctionAnalysis } from '../analysis.js';
import { captures } from '../members.js';
import type { ParsedFile } from '../parse.js';
import { moduleNames } from './resolve.js';

const mention = (pattern: RegExp) => memo(({ text }: ParsedFile) => pattern.exec(text)?.[0]);

/** The file reads variables through frames or code objects, or gives a builtin that reads them another name. */
export const frameReader = mention(
  /\b(f_locals|getargvalues|getclosurevars|getgeneratorlocals|getcoroutinelocals|capture_locals|co_(var|free|cell)(names|vars)|co_nlocals|__closure__)\b|\bbuiltins(__)?\.(locals|vars|eval|exec|dir)\b|\b(locals|vars|eval|exec) as\b|^\w+ *= *(locals|vars|eval|exec|dir) *(?=\r?$|#)/m,
);

export const signatureReader = mention(
  /\b(signature(?=\()|get(full)?argspec|getcallargs|get_type_hints|get_annotations|__annotations__|__kwdefaults__)\b/,
);

/** The file may notice in which order a function lets go of its objects. */
export const finalizer = mention(/\b(__del__|weakref\.finalize|getrefcount)\b/);

/** The file may notice that an object lives longer. */
export const weakReference = mention(/\bweakref\b/);

const UNKNOWN_NAMES =
  /^\s*from\s+(?!(typing|math)\s)\S+\s+import\s+\*|\bbuiltins(__)?(\.\w+ *=[^=]|,)|\bglobals\(\)(\[[^\]\n]*\] *=[^=]|\.update)/m;

const reboundNames = memo(({ text, syntax }: ParsedFile) => {
  if (UNKNOWN_NAMES.test(text)) return undefined;
  const declaredGlobal = [...captures(text, /\bglobal +([\w, ]+)/g)].flatMap((names) => names.split(/\W+/));
  return new Set([...moduleNames(syntax.root), ...declaredGlobal]);
});

const variableNames = memo(
  ({ bindings }: FunctionAnalysis['resolution']) =>
    new Set(bindings.filter(({ role }) => role !== 'other').map(({ name }) => name)),
);

/** Whether a name is sure to mean the builtin throughout a function. */
export function isBuiltin(name: string, fn: FunctionAnalysis): boolean {
  return !variableNames(fn.resolution).has(name) && reboundNames(fn.file)?.has(name) === false;
}
