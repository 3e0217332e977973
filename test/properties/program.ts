// Programs over integers that belong to no one language. A `slot` picks among the variables in sight where it
// is printed, so every value of these types is a valid program, and shrinking keeps it so.
import fc from 'fast-check';

/** Locals, parameters, fields and globals all draw on these few, so that they often hide one another. */
export const NAMES = ['a', 'b', 'item', 'total', 'size', 'key'] as const;

export type Expression =
  | { type: 'number'; value: number }
  | { type: 'variable' | 'labelled'; slot: number }
  | { type: 'global' | 'field'; name: string }
  | { type: 'arithmetic'; operator: '+' | '-' | '%'; left: Expression; right: Expression }
  | { type: 'effect'; helper: 'note' | 'risk'; value: Expression }
  | { type: 'call'; slot: number; value: Expression }
  | { type: 'choice'; test: Test; left: Expression; right: Expression }
  | { type: 'sum'; name: string; value: Expression };

export type Test =
  | { type: 'literal'; value: boolean }
  | { type: 'comparison'; operator: '<' | '>=' | '=='; left: Expression; right: Expression }
  | { type: 'not'; test: Test }
  | { type: 'and' | 'or'; left: Test; right: Test };

/** `hoisted` is JavaScript's `var`, and a plain variable elsewhere. */
export type Form = 'constant' | 'variable' | 'hoisted';
export type Jump = 'break' | 'continue' | 'return' | 'throw';

export interface Routine {
  parameter: string;
  assignsParameter: boolean;
  body: Statement[];
  result: Expression;
}

export type Statement =
  | { type: 'declare'; form: Form; name: string; value: Expression }
  | { type: 'assign'; slot: number; operator: '=' | '+='; value: Expression }
  | { type: 'store'; name: string; value: Expression }
  | { type: 'note'; value: Expression }
  | { type: 'flag'; test: Test }
  | { type: 'if'; test: Test; body: Statement[]; jump: Jump | null; otherwise: Statement[] | null }
  | { type: 'count'; form: 'variable' | 'hoisted'; name: string; body: Statement[] }
  | { type: 'each'; name: string; value: Expression; body: Statement[] }
  | { type: 'while'; test: Test | null; body: Statement[] }
  | { type: 'try'; body: Statement[]; name: string; handler: Statement[]; cleanUp: Statement[] | null }
  | { type: 'closure'; isLambda: boolean; sharedSlot: number; routine: Routine };

export interface Program {
  routines: Routine[];
  indent: string;
  lineEnd: string;
  /** Where the language leaves a choice. */
  semicolons: boolean;
}

const oneOf = <const T>(...values: T[]) => fc.constantFrom<T[]>(...values);
const weighted = <T>(weight: number, arbitrary: fc.Arbitrary<T>) => ({ weight, arbitrary });
const name = oneOf(...NAMES);
const slot = fc.nat(5);

const atom: fc.Arbitrary<Expression> = fc.oneof(
  weighted(4, fc.record({ type: oneOf('number'), value: fc.nat(9) })),
  weighted(8, fc.record({ type: oneOf('variable'), slot })),
  weighted(1, fc.record({ type: oneOf('labelled'), slot })),
  weighted(1, fc.record({ type: oneOf('global', 'field'), name })),
);

function expression(depth: number): fc.Arbitrary<Expression> {
  if (depth === 0) return atom;
  const value = expression(depth - 1);
  const operands = { left: value, right: value };
  return fc.oneof(
    weighted(7, atom),
    weighted(3, fc.record({ type: oneOf('arithmetic'), operator: oneOf('+', '-', '%'), ...operands })),
    weighted(2, fc.record({ type: oneOf('effect'), helper: oneOf('note', 'risk'), value })),
    weighted(2, fc.record({ type: oneOf('call'), slot, value })),
    weighted(1, fc.record({ type: oneOf('choice'), test: test(0, value), ...operands })),
    weighted(1, fc.record({ type: oneOf('sum'), name, value })),
  );
}

function test(depth: number, value: fc.Arbitrary<Expression>): fc.Arbitrary<Test> {
  const operator = oneOf('<', '>=', '==');
  const simple: fc.Arbitrary<Test> = fc.oneof(
    weighted(1, fc.record({ type: oneOf('literal'), value: fc.boolean() })),
    weighted(3, fc.record({ type: oneOf('comparison'), operator, left: value, right: value })),
  );
  if (depth === 0) return simple;
  const inner = test(depth - 1, value);
  return fc.oneof(
    weighted(3, simple),
    weighted(1, fc.record({ type: oneOf('not'), test: inner })),
    weighted(1, fc.record({ type: oneOf('and', 'or'), left: inner, right: inner })),
  );
}

const value = expression(2);
const condition = test(2, expression(1));

const simpleStatement: fc.Arbitrary<Statement> = fc.oneof(
  weighted(
    3,
    fc.record({ type: oneOf('declare'), form: oneOf('variable', 'constant', 'hoisted'), name, value }),
  ),
  weighted(3, fc.record({ type: oneOf('assign'), slot, operator: oneOf('=', '+='), value })),
  weighted(2, fc.record({ type: oneOf('note'), value })),
  weighted(1, fc.record({ type: oneOf('flag'), test: condition })),
  weighted(1, fc.record({ type: oneOf('store'), name, value })),
);

function statement(depth: number): fc.Arbitrary<Statement> {
  if (depth === 0) return simpleStatement;
  const body = fc.array(statement(depth - 1), { minLength: 1, maxLength: 3 });
  const maybe = <T>(arbitrary: fc.Arbitrary<T>) => fc.option(arbitrary, { freq: 2 });
  const jump = maybe(oneOf('break', 'continue', 'return', 'throw'));
  const closure = { isLambda: fc.boolean(), sharedSlot: slot, routine: routine(body) };
  return fc.oneof(
    weighted(10, simpleStatement),
    weighted(4, fc.record({ type: oneOf('if'), test: condition, body, jump, otherwise: maybe(body) })),
    weighted(2, fc.record({ type: oneOf('count'), form: oneOf('variable', 'hoisted'), name, body })),
    weighted(1, fc.record({ type: oneOf('each'), name, value, body })),
    weighted(1, fc.record({ type: oneOf('while'), test: maybe(condition), body })),
    weighted(2, fc.record({ type: oneOf('try'), body, name, handler: body, cleanUp: maybe(body) })),
    weighted(2, fc.record({ type: oneOf('closure'), ...closure })),
  );
}

function routine(body: fc.Arbitrary<Statement[]>): fc.Arbitrary<Routine> {
  return fc.record({ parameter: name, assignsParameter: fc.boolean(), body, result: value });
}

export const programs: fc.Arbitrary<Program> = fc.record({
  routines: fc.array(routine(fc.array(statement(3), { maxLength: 7 })), { minLength: 1, maxLength: 8 }),
  indent: oneOf('    ', '  ', '\t'),
  lineEnd: oneOf('\n', '\r\n'),
  semicolons: fc.boolean(),
});
