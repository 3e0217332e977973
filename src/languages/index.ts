export type { Language } from './language.js';
export { parse, type FunctionInfo, type ParsedFile } from './parse.js';
export { LANGUAGES, languageById, languageOfPath } from './registry.js';
export { programOf, requireValidSyntax, selectFunctions } from './select.js';
