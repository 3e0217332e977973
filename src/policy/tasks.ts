import * as z from 'zod';
import { InputError } from '../core/errors.js';
import { parseJson } from '../core/read-json.js';
import { readText } from '../core/read-source.js';

const code = z.string().regex(/\S/, 'is empty');
const tests = z.union([code, z.array(code).min(1)], 'must be Python code, or a list of such snippets');

/** One line of a file of tasks. docs/policy.md describes each field, and others are passed over. */
const TaskLine = z.object({
  id: z.string().optional(),
  prompt: code,
  tests,
  securityTests: tests.optional(),
  solutions: z.array(code).default([]),
});

export interface Task extends z.infer<typeof TaskLine> {
  readonly id: string;
  /** Its file and line, for messages. */
  readonly place: string;
}

export async function readTasks(path: string): Promise<Task[]> {
  const lines = (await readText(path)).split('\n');
  const tasks = lines.flatMap((line, i) => {
    if (!line.trim()) return [];
    const place = `${path}:${i + 1}`;
    const { id = `line ${i + 1}`, prompt, ...rest } = parseJson(place, line, TaskLine);
    return { id, place, prompt: prompt.replace(/\r\n?/g, '\n'), ...rest };
  });
  if (!tasks.length) throw new InputError(`${path}: holds no task`);
  return tasks;
}
