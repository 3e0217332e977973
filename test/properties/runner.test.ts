// A runner that missed failures would make every check of preservation pass.
import { expect, onTestFinished, test } from 'vitest';
import { Runner, type LanguageId } from '../../bench/preservation/runners/runner.js';

const main = (body: string) => `class Main { public static void main(String[] args) { ${body} } }`;
const SCRIPT = { prints: 'console.log("é")', fails: 'console.assert(false)', spins: 'for (;;);' };

const CASES: { language: LanguageId; prints: string; fails: string; spins: string }[] = [
  { language: 'python', prints: 'print("é")', fails: 'assert False', spins: 'while True: pass' },
  {
    language: 'java',
    prints: main('System.out.println("é");'),
    fails: main('assert false;'),
    spins: main('for (;;);'),
  },
  { language: 'javascript', ...SCRIPT },
  { language: 'typescript', ...SCRIPT },
];

test.each(CASES)(
  'the $language runner reports each kind of failure, and goes on',
  async ({ language, prints, fails, spins }) => {
    const runner = new Runner(language);
    onTestFinished(() => runner.close());
    expect((await runner.run(fails)).error).toContain('AssertionError');
    expect((await runner.run(')')).error).toMatch(/error/i);
    expect((await runner.run(spins, 100)).error).toContain('timed out');
    expect(await runner.run(prints)).toEqual({ output: 'é\n' });
  },
);
