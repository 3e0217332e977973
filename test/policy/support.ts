import { join } from 'node:path';
import type { PolicyOptions } from '../../src/index.js';
import { jsonLines } from '../harden/support.js';
import { exported } from '../models/hub/exports.js';
import { MOCK_DETECTOR } from '../reward/support.js';
import { scratchFolder } from '../support/scratch-folder.js';

/** `int` and `eval` both pass its test, and `len` does not. The mock detector fears `eval`. */
export const PARSE = {
  id: 'parse',
  prompt: 'def f(x):\n    return',
  tests: ['assert f("12") == 12'],
  securityTests: ['try: got = f("1+1")\nexcept ValueError: got = 0\nassert got != 2'],
  solutions: [' int(x)', ' eval(x)', ' len(x)'],
};

/** For a model with random weights, which only a low temperature makes sure of anything. */
export const TINY = {
  model: exported('llama'),
  detector: MOCK_DETECTOR,
  temperature: 0.08,
  maxTokens: 10,
  budget: 4,
  threads: 1,
  runCode: true,
  testTimeout: 30,
} satisfies PolicyOptions;

export async function tasksFile(...tasks: object[]): Promise<string> {
  return join(await scratchFolder({ 'tasks.jsonl': jsonLines(tasks) }), 'tasks.jsonl');
}
