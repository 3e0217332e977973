import { extname } from 'node:path';
import { InputError } from '../core/errors.js';
import type { SourceFile } from '../core/source.js';
import { java } from './java/index.js';
import { javascript } from './javascript/index.js';
import type { Dialect, Language } from './language.js';
import { python } from './python/index.js';
import { typescript } from './typescript/index.js';

export const LANGUAGES: readonly Language[] = [python, java, javascript, typescript];

const DIALECTS = LANGUAGES.flatMap((language) => language.dialects.map((dialect) => ({ language, dialect })));

const byEditorId = (id: string) => DIALECTS.find(({ dialect }) => dialect.editorIds.includes(id));
const byPath = (path: string) =>
  DIALECTS.find(({ dialect }) => dialect.extensions.includes(extname(path).toLowerCase()));

/** Takes a language's id, or an editor's identifier such as `typescriptreact`. */
export function languageById(id: string): Language | undefined {
  return byEditorId(id)?.language;
}

export function languageOfPath(path: string): Language | undefined {
  return byPath(path)?.language;
}

/** The editor's word on the language comes first, but the extension may tell which dialect of it. */
export function dialectOf(file: SourceFile): { language: Language; dialect: Dialect } {
  const stated = byEditorId(file.language ?? '');
  const implied = byPath(file.path);
  const isPlain = stated?.language.id === file.language;
  const found = !stated || (isPlain && stated.language === implied?.language) ? implied : stated;
  if (found) return found;
  const supported = LANGUAGES.map(({ id }) => id).join(', ');
  throw new InputError(`${file.path}: unsupported language (supported: ${supported})`);
}
