// Past these, input gets a message instead of exhausting memory or the stack. docs/edits.md states them.

export const MAX_CHARACTERS = 5_000_000;

export const MAX_FUNCTION_NESTING = 100;

/** Levels of the syntax tree. Every operator in a chain such as `a + b + c` is a level. */
export const MAX_SYNTAX_DEPTH = 600;
