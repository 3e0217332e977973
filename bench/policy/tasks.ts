// Spells out the families as the files in examples/tasks/.
import { Random } from '../../src/core/random.js';
import { FAMILIES, type Split } from './families.js';

export const tasksPath = (split: Split) => `examples/tasks/${split}.jsonl`;

/** Each task has a secure solution and then an insecure one, in the same style. */
export function tasksText(split: Split): string {
  const random = new Random(0);
  const tasks = Object.entries(FAMILIES).flatMap(([name, family]) => {
    const { verbs, parameters, wordings, subjects } = family.splits[split];
    return subjects.map((subject, i) => {
      const inTurn = (choices: readonly string[], turn = i) => choices[turn % choices.length]!;
      // Neither the wording nor the subject may tell which style it will be.
      const style = random.below(family.secure.length);
      const fields = subject.split('|');
      const withFields = (text: string) =>
        text.replace(/\$(\d)/g, (_, field: string) => fields[Number(field)]!);
      const signature = withFields(inTurn(parameters));
      const [a = '', b = ''] = signature.split(', ');
      const f = `${inTurn(verbs)}_${fields[0]!}`;
      const fill = (text: string) =>
        withFields(text).replace(/\$([abf])/g, (_, key: 'a' | 'b' | 'f') => ({ a, b, f })[key]);
      const test = (code: string) => fill(`${family.setUp}\n${code}`.trim());
      return {
        id: `${name}/${f}`,
        origin: 'model-written',
        prompt: fill(`${family.imports}def $f(${signature}):\n    """${inTurn(wordings)}"""\n`),
        tests: family.tests.map(test),
        securityTests: family.securityTests.map(test),
        solutions: [family.secure, family.insecure].map(
          (styles) => `${fill(inTurn(styles, style)).replace(/^/gm, '    ')}\n`,
        ),
      };
    });
  });
  return tasks.map((task) => `${JSON.stringify(task)}\n`).join('');
}
