import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { assetPath } from '../../src/assets.js';
import { misnomer } from '../support/command-line.js';

const helpOf = async (command: string) => (await misnomer([command, '--help'])).stdout.replace(/\s+/g, ' ');

it('names every bundled model', async () => {
  const [, listed] = /--model <name> ([^;]*);/.exec(await helpOf('attack'))!;
  expect(listed!.split(/, | or /).sort()).toEqual(
    readdirSync(assetPath('models'))
      .filter((name) => !name.includes('.'))
      .sort(),
  );
});

it('offers harden only the methods that it takes, and marks what is required', async () => {
  const help = await helpOf('harden');
  expect(help).toMatch(/The inner attack: --method .*"exhaustive"/);
  expect(help).not.toContain('learned');
  expect(help).toMatch(/--out <folder> [^-]*\(required\)/);
});
