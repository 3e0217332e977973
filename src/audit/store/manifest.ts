// audit.json: what a folder's results were made from, and their summary once a run has ended.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { InputError } from '../../core/errors.js';
import { readJson } from '../../core/read-json.js';
import { changedKey, flagOf } from '../../core/same-settings.js';
import { TASKS } from '../../core/tasks.js';
import { FormatVersion } from '../result.js';
import type { AuditSummary } from '../summary.js';
import { isSameModel } from '../work/identity.js';

export const FILES = {
  manifest: 'audit.json',
  results: 'results.jsonl',
  notes: 'resume.jsonl',
  sarif: 'results.sarif',
  report: 'report.html',
};

export const StoredIdentity = z.object({
  name: z.string(),
  task: z.enum(TASKS),
  isExternal: z.boolean(),
  configuration: z.string(),
  release: z.string().optional(),
  facts: z.string().optional(),
  probes: z.array(z.object({ prediction: z.string(), loss: z.number(), margin: z.number() })),
});

const Manifest = z.object({
  tool: z.literal('misnomer', 'this is not the record of an audit'),
  formatVersion: FormatVersion,
  model: StoredIdentity,
  options: z.record(z.string(), z.unknown()),
  summary: z.custom<AuditSummary>().optional(),
  /** A digest of each file. */
  inputs: z.record(z.string(), z.string()),
});
export type Manifest = z.infer<typeof Manifest>;

export async function readManifest(folder: string): Promise<Manifest> {
  const path = join(folder, FILES.manifest);
  if (!existsSync(path)) throw new InputError(`${folder}: not an audit; \`misnomer audit --out\` makes one`);
  return readJson(path, Manifest);
}

/** Why results made under one manifest may not join those of the other, if they may not. */
export function differenceOf(stored: Manifest, wanted: Manifest): string | undefined {
  const option = changedKey(stored.options, wanted.options);
  if (option !== undefined) {
    const before = stored.options[option];
    return `${flagOf(option)} was ${before === undefined ? 'not given' : JSON.stringify(before)}`;
  }
  if (!isSameModel(stored.model, wanted.model)) {
    const { name } = stored.model;
    return name === wanted.model.name ? `the model ${name} has changed` : `its model was ${name}`;
  }
  const path = changedKey(stored.inputs, wanted.inputs);
  if (path === undefined) return undefined;
  if (!(path in stored.inputs)) return `${path} was not in it`;
  return path in wanted.inputs ? `${path} has changed` : `${path} was in it`;
}
