// Past these, source code gets a message instead of exhausting memory or the stack. docs/command-line.md states them.
import { counted } from './counted.js';
import { InputError } from './errors.js';

export const MAX_CHARACTERS = 10_000_000;

/** For all of one perturbation's variants together, which are printed as one string. */
export const MAX_VARIANT_CHARACTERS = 100_000_000;

/** About three for each node of the syntax tree. It bounds time and memory, which dense or garbled text takes most of. */
export const MAX_PARSER_STEPS = 10_000_000;

/** The parser holds 200 bytes for each. */
export const MAX_OPEN_BRACKETS = 100_000;

export const MAX_FUNCTION_NESTING = 100;

/** Levels of the syntax tree. Every operator in a chain such as `a + b + c` is a level. */
export const MAX_SYNTAX_DEPTH = 1500;

export function tooLarge(path: string): InputError {
  return new InputError(`${path}: larger than the limit of ${counted(MAX_CHARACTERS, 'character')}`);
}
