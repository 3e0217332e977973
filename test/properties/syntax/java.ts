import { NAMES } from '../program.js';
import { braced, bracedValue, braces, countingLoop, OPERATORS } from './braces.js';
import { FUEL, INPUTS, type Syntax } from './syntax.js';

export const java: Syntax = {
  ...braces,
  mayShadow: false,
  capturesVariables: false,
  words: { ...OPERATORS, throw: 'throw new IllegalStateException()' },
  field: (name) => `Subject.${name}`,
  labelled: (name) => `${name}(${name})`,
  sum: (name, term) => `IntStream.range(0, 2).map(${name} -> ${term}).sum()`,
  call: (name, argument) => `${name}.applyAsInt(${argument})`,
  declare: (_form, name, value) => `int ${name} = ${value};`,
  flag: (name, test) => `boolean ${name} = ${test};`,
  count: (_form, name, body) => countingLoop('int', name, body),
  each: (name, items, body) => braced([`for (int ${name} : new int[] {${items}})`, body]),
  attempt: (body, name, handler, cleanUp) =>
    braced(['try', body], [`catch (RuntimeException ${name})`, handler], ['finally', cleanUp]),
  closure: ({ name, parameter, isLambda, body }) => [
    ...(isLambda
      ? bracedValue(`IntUnaryOperator ${name} = ${parameter} ->`, body)
      : bracedValue(
          `var ${name} = new IntUnaryOperator()`,
          braced([`public int applyAsInt(int ${parameter})`, body]),
        )),
    `later(${name});`,
  ],
  method: (name, parameter, body) => braced([`static int ${name}(int ${parameter})`, body]),
  subject: (methods) => [
    'import java.util.*;',
    'import java.util.function.IntUnaryOperator;',
    'import java.util.stream.IntStream;',
    ...braced([
      'class Subject extends Main',
      [...NAMES.map((name, index) => `static int ${name} = ${index};`), ...methods],
    ]),
  ],
  driver: (methods) => `
class Main {
    static int fuel;
    static Queue<IntUnaryOperator> pending = new ArrayDeque<>();
    ${NAMES.map((name) => `static int ${name}(int value) { return value; }`).join('\n')}
    static int note(int value) { System.out.println(value); return value; }
    static int risk(int value) { if (note(value) % 4 == 3) throw new NoSuchElementException(); return value; }
    static boolean more() { return --fuel > 0 && fuel % 5 != 0; }
    static void later(IntUnaryOperator task) { pending.add(task); }
    public static void main(String[] args) {
        for (var method : new IntUnaryOperator[] {${methods.map((name) => `Subject::${name}`).join(', ')}}) {
            for (int given : new int[] {${INPUTS}}) {
                fuel = ${FUEL};
                later(method);
                while (!pending.isEmpty()) {
                    try { System.out.println("returned " + pending.remove().applyAsInt(given)); }
                    catch (RuntimeException error) { System.out.println("threw " + error.getClass()); }
                }
            }
        }
    }
}
`,
};
