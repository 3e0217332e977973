export { analyse, resolutionOf, type FunctionAnalysis } from './analysis.js';
export { dependenceGraph, type Dependence, type DependenceGraph } from './dependence.js';
export type { Language } from './language.js';
export { parse, type FunctionInfo, type ParsedFile } from './parse.js';
export { LANGUAGES, languageById, languageOfPath } from './registry.js';
export type { Binding, Reference, Resolution } from './scopes.js';
export { programOf, requireValidSyntax, selectFunctions } from './select.js';
export { parseSnippet } from './snippet.js';
