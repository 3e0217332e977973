import { NAMES } from '../program.js';
import { FUEL, indented, INPUTS, type Lines, type Syntax } from './syntax.js';

const suite = (head: string, body: Lines | undefined) => (body ? [`${head}:`, ...indented(body)] : []);
const DEFINITIONS = NAMES.map((name, index) => `${name} = ${index}`);

export const python: Syntax = {
  mayShadow: true,
  capturesVariables: true,
  words: { true: 'True', false: 'False', and: 'and', or: 'or', not: 'not ', throw: 'raise ValueError' },
  field: (name) => `Subject.${name}`,
  labelled: (name) => `SimpleNamespace(${name}=${name}).${name}`,
  choice: (test, left, right) => `(${left} if ${test} else ${right})`,
  sum: (name, term) => `sum(${term} for ${name} in range(2))`,
  call: (name, argument) => `${name}(${argument})`,
  simple: (statement) => statement,
  declare: (_form, name, value) => `${name} = ${value}`,
  flag: (name, test) => `${name} = ${test}`,
  branch: (test, body, otherwise) => [...suite(`if ${test}`, body), ...suite('else', otherwise)],
  count: (_form, name, body) => suite(`for ${name} in range(3)`, body),
  each: (name, items, body) => suite(`for ${name} in watched(${items})`, body),
  loop: (test, body) => suite(`while ${test}`, body),
  attempt: (body, name, handler, cleanUp) => [
    ...suite('try', body),
    ...suite(`except Exception as ${name}`, handler),
    ...suite('finally', cleanUp),
  ],
  closure: ({ name, parameter, isLambda, shared, body }) => [
    ...suite(`def ${name}(${parameter})`, shared ? [`nonlocal ${shared}`, ...body] : body),
    // A function that is only called where it is defined may have its parameter renamed.
    isLambda ? `later(lambda ${parameter}: ${name}(${parameter}))` : `later(${name})`,
  ],
  method: (name, parameter, body) => ['@staticmethod', ...suite(`def ${name}(${parameter})`, body)],
  subject: (methods) => suite('class Subject', [...DEFINITIONS, ...methods]),
  driver: (methods) => `
from types import SimpleNamespace
${DEFINITIONS.join('\n')}
def shown(value):
    # A handler's variable may leak, and an error's message may name a variable.
    return type(value).__name__ if isinstance(value, Exception) else value
def note(value):
    print(shown(value))
    return value
def risk(value):
    if note(value) % 4 == 3: raise KeyError
    return value
def more():
    global fuel
    fuel -= 1
    return fuel > 0 and fuel % 5 != 0
def watched(*values):
    try: yield from values
    except GeneratorExit: print("closed")
for method in [${methods.map((name) => `Subject.${name}`).join(', ')}]:
    for given in [${INPUTS}]:
        fuel, pending = ${FUEL}, [method]
        later = pending.append
        for task in pending:
            try: print("returned", shown(task(given)))
            except Exception as error: print("threw", shown(error))
`,
};
