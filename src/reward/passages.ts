import type { Program } from '../core/source.js';
import { looseCodeOf, programOf, type FunctionInfo, type ParsedFile } from '../languages/index.js';

/** A part of a program that the detector reads by itself. */
export interface Passage {
  /** Absent for the code outside every function. */
  readonly fn?: FunctionInfo;
  readonly program: Program;
}

/** Every function, nested ones too, and whatever else there is besides imports, comments and docstrings. */
export function passagesOf(parsed: ParsedFile): Passage[] {
  const passages: Passage[] = parsed.functions.map((fn) => ({ fn, program: programOf(parsed, fn) }));
  const source = looseCodeOf(parsed);
  if (source === undefined) return passages;
  return [...passages, { program: { language: parsed.language.id, name: '', source } }];
}
