import type { Form, Program } from '../program.js';

/** Indented with tabs, which the printer replaces. */
export type Lines = string[];

export interface Closure {
  readonly name: string;
  readonly parameter: string;
  readonly isLambda: boolean;
  /** An outer variable that the body may assign. */
  readonly shared: string | undefined;
  readonly body: Lines;
}

/** How one language spells each construct. */
export interface Syntax {
  /** Whether a block or a lambda may declare the name of a local outside it. */
  readonly mayShadow: boolean;
  /** Whether a closure may use a variable that is assigned more than once. */
  readonly capturesVariables: boolean;
  readonly words: Record<'true' | 'false' | 'and' | 'or' | 'not' | 'throw', string>;
  field(name: string): string;
  /** A variable's value, by way of a label or a key that has the variable's name. */
  labelled(name: string): string;
  choice(test: string, left: string, right: string): string;
  sum(name: string, term: string): string;
  call(name: string, argument: string): string;
  /** Hoisted variables get names of their own where they would clash with the others. */
  nameFor?(form: Form, name: string): string;
  simple(statement: string): string;
  declare(form: Form, name: string, value: string): string;
  /** Declares a boolean. */
  flag(name: string, test: string): string;
  branch(test: string, body: Lines, otherwise: Lines | undefined): Lines;
  count(form: Form, name: string, body: Lines): Lines;
  each(name: string, items: string, body: Lines): Lines;
  loop(test: string, body: Lines): Lines;
  attempt(body: Lines, name: string, handler: Lines, cleanUp: Lines | undefined): Lines;
  /** Also hands the closure to `later`, which calls it once more after its function has ended. */
  closure(closure: Closure): Lines;
  method(name: string, parameter: string, body: Lines): Lines;
  /** The class `Subject`, with a field for each of the names. */
  subject(methods: Lines, program: Program): Lines;
  /**
   * Calls each method with each input, and prints all that happens. It defines the globals and the helpers:
   * `note` prints its argument, `risk` throws at some values, and `more` runs out, so that every loop ends.
   */
  driver(methods: readonly string[]): string;
}

export const INPUTS = '0, 1, 3, 8';
export const FUEL = 30;

export function indented(lines: Lines): Lines {
  return lines.map((line) => `\t${line}`);
}
