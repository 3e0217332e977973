import { NAMES } from '../program.js';
import { braced, bracedValue, braces, countingLoop, OPERATORS } from './braces.js';
import { FUEL, INPUTS, type Syntax } from './syntax.js';

const KEYWORDS = { constant: 'const', variable: 'let', hoisted: 'var' };

function annotatedWith(annotation: (type: string) => string): Syntax {
  const type = annotation('number');
  const signature = (parameter: string) => `(${parameter}${type})${type}`;
  return {
    ...braces,
    mayShadow: true,
    capturesVariables: true,
    words: { ...OPERATORS, throw: 'throw new RangeError()' },
    field: (name) => `Subject.#${name}`,
    // The TypeScript grammar takes `a < ({ b }).b` for type arguments, so the parenthesis is a call's.
    labelled: (name) => `Object({ ${name} }).${name}`,
    sum: (name, term) => `sum([{ ${name}: 0 }, { ${name}: 1 }].map(({ ${name} }) => ${term}))`,
    call: (name, argument) => `${name}(${argument})`,
    nameFor: (form, name) => (form === 'hoisted' ? `${name}Var` : name),
    declare: (form, name, value) => `${KEYWORDS[form]} ${name}${type} = ${value};`,
    flag: (name, test) => `const ${name}${annotation('boolean')} = ${test};`,
    count: (form, name, body) => countingLoop(KEYWORDS[form], name, body),
    each: (name, items, body) => braced([`for (const ${name} of [${items}])`, body]),
    attempt: (body, name, handler, cleanUp) =>
      braced(['try', body], [`catch (${name})`, handler], ['finally', cleanUp]),
    closure: ({ name, parameter, isLambda, body }) => [
      ...(isLambda
        ? bracedValue(`const ${name} = ${signature(parameter)} =>`, body)
        : braced([`function ${name}${signature(parameter)}`, body])),
      `later(${name});`,
    ],
    method: (name, parameter, body) => braced([`static ${name}${signature(parameter)}`, body]),
    subject(methods, { semicolons }) {
      const fields = NAMES.map((name, index) => `static #${name} = ${index};`);
      const lines = braced(['class Subject', [...fields, ...methods]]);
      return semicolons ? lines : lines.map((line) => line.replace(/;$/, ''));
    },
    driver: (methods) => `
let fuel, pending, ${NAMES.map((name, index) => `${name} = ${index}`).join(', ')};
function note(value) { console.log(value); return value; }
function risk(value) { if (note(value) % 4 === 3) throw new URIError(); return value; }
function more() { return --fuel > 0 && fuel % 5 !== 0; }
function later(task) { pending.push(task); }
function sum(values) { return values.reduce((left, right) => left + right); }
for (const method of [${methods.map((name) => `Subject.${name}`).join(', ')}]) {
  for (const given of [${INPUTS}]) {
    [fuel, pending] = [${FUEL}, [method]];
    for (const task of pending) {
      try { console.log('returned', task(given)); } catch (error) { console.log('threw', error.name); }
    }
  }
}
`,
  };
}

export const javascript = annotatedWith(() => '');
export const typescript = annotatedWith((type) => `: ${type}`);
