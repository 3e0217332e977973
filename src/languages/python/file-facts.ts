// What a whole module does that bears on each of its functions. Where a search of the text decides, it errs
// on the side of caution.
import { memo } from '../../core/memo.js';
import type { FunctionAnalysis } from '../analysis.js';
import { withoutProse } from '../code-text.js';
import { captures } from '../members.js';
import type { ParsedFile } from '../parse.js';
import { variableNames } from '../scopes.js';
import { prose } from './prose.js';
import { moduleNames } from './resolve.js';

const codeOf = memo(({ text }: ParsedFile) => withoutProse(text, prose(text)));

/** Comments and docstrings do not count. Few files match at all, so they are taken out only then. */
const mention = (pattern: RegExp) =>
  memo((file: ParsedFile) => (pattern.test(file.text) ? pattern.exec(codeOf(file))?.[0] : undefined));

/** After `f_locals`, this reads one variable whose name is written out. */
const LITERAL_KEY = String.raw`(?:\[|\.get\()["'](\w+)["'][\]),]`;

/** After `co_varnames`, this keeps only parameters. */
const PARAMETER_SLICE = String.raw`\[[01]? *: *[\w.]*co_argcount *\]`;

/** The file may read any variable through a frame or a code object, or gives a builtin that does another name. */
export const frameReader = mention(
  new RegExp(
    [
      String.raw`\b(f_locals(?!${LITERAL_KEY})|co_varnames(?!${PARAMETER_SLICE})|co_cellvars|co_nlocals)\b`,
      String.raw`\b(getargvalues|getclosurevars|getgeneratorlocals|getcoroutinelocals|capture_locals)\b`,
      String.raw`\bbuiltins(__)?\.(locals|vars|eval|exec|dir)\b|\b(locals|vars|eval|exec) as\b`,
      String.raw`^\ufeff?\w+ *= *(locals|vars|eval|exec|dir) *(?=\r?$|#)`,
    ].join('|'),
    'm',
  ),
);

/** The names that the file looks up in some function's frame. */
export const namesReadFromFrames = memo(({ text }: ParsedFile) =>
  captures(text, new RegExp(`f_locals${LITERAL_KEY}`, 'g')),
);

/** A closure's variables are listed by name, in alphabetical order. */
export const closureReader = mention(/\b(__closure__|co_freevars)\b/);

export const signatureReader = mention(
  /\b(signature(?=\()|get(full)?argspec|getcallargs|get_type_hints|get_annotations|__annotations__|__kwdefaults__|co_varnames)\b/,
);

/** The file may notice in which order a function lets go of its objects. */
export const finalizer = mention(/\b(__del__|weakref\.finalize|getrefcount)\b/);

const UNKNOWN_NAMES = new RegExp(
  [
    String.raw`(^|[:;])[ \t\ufeff]*from\s+(?!(typing|math)\s)[^\s*]+\s*import\s*\*`,
    String.raw`\bbuiltins(__)?(\.\w+ *=[^=]|,)`,
    String.raw`\bglobals\(\)(\[[^\]\n]*\] *=[^=]|\.update)`,
  ].join('|'),
  'm',
);

const reboundNames = memo(({ text, syntax }: ParsedFile) => {
  if (UNKNOWN_NAMES.test(text)) return undefined;
  const declaredGlobal = [...captures(text, /\bglobal +([\w, ]+)/g)].flatMap((names) => names.split(/\W+/));
  return new Set([...moduleNames(syntax.root), ...declaredGlobal]);
});

/** Whether a name is sure to mean the builtin throughout a function. */
export function isBuiltin(name: string, fn: FunctionAnalysis): boolean {
  return !variableNames(fn.resolution).has(name) && reboundNames(fn.file)?.has(name) === false;
}
