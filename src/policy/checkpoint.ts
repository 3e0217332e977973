// A run's one file of state, replaced whole or not at all. It is an ONNX file with no nodes: its constants are the
// adapters, the optimizer's running means and a JSON record.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { InputError, messageOf } from '../core/errors.js';
import { parseJson } from '../core/read-json.js';
import { replaceFile } from '../core/replace-file.js';
import { decodeGraph, encodeGraph } from '../onnx/codec.js';
import { OPSET } from '../onnx/graph.js';
import type { State } from '../training/optimizer.js';

export const CHECKPOINT_FILE = 'policy.checkpoint';
const RECORD = 'record';

/** All that it takes to sample from a run. A run that starts from another inherits it. */
const Design = z.object({
  /** An absolute path, or an `hf:` name. */
  model: z.string(),
  commit: z.string().optional(),
  digest: z.string(),
  layers: z.number().int().positive(),
  rank: z.number().int().positive(),
  temperature: z.number().positive(),
  maxTokens: z.number().int().positive(),
});
export type Design = z.infer<typeof Design>;

// These two types are written out, since the library's types may not name zod.
/** Means over a step's samples, before its update. */
export interface StepRecord {
  reward: number;
  standard: number;
  robust: number;
  /** The share that passed every test. */
  passRate: number;
  /** Different programs, which are what a step costs. */
  distinct: number;
}
const StepRecord: z.ZodType<StepRecord> = z.object({
  reward: z.number(),
  standard: z.number(),
  robust: z.number(),
  passRate: z.number(),
  distinct: z.number(),
});

export type CpuSeconds = Record<'sampling' | 'tests' | 'search' | 'update', number>;
const CpuSeconds: z.ZodType<CpuSeconds> = z.object({
  sampling: z.number(),
  tests: z.number(),
  search: z.number(),
  update: z.number(),
});

const RunRecord = z.object({
  formatVersion: z.literal(1, 'was written by another release, in a format that this one cannot read'),
  design: Design,
  /** Everything on which the adapters depend. */
  identity: z.record(z.string(), z.unknown()),
  /** The cross-entropy of a solution at each step of the warm-up. */
  warmUp: z.array(z.number()),
  history: z.array(StepRecord),
  cpuSeconds: CpuSeconds,
  /** The length of the safety log, in bytes. */
  logged: z.number().int(),
});

export interface Checkpoint extends Readonly<Omit<z.infer<typeof RunRecord>, 'formatVersion'>> {
  readonly state: State;
}

export async function writeCheckpoint(folder: string, { state, ...record }: Checkpoint): Promise<void> {
  const data = new TextEncoder().encode(JSON.stringify({ formatVersion: 1, ...record }));
  const constants = new Map(state).set(RECORD, { type: 'uint8', dims: [data.length], data });
  await replaceFile(
    join(folder, CHECKPOINT_FILE),
    encodeGraph({ opset: OPSET, inputs: [], outputs: [], nodes: [], constants }),
  );
}

export const holdsRun = (folder: string) => existsSync(join(folder, CHECKPOINT_FILE));

export async function readCheckpoint(folder: string): Promise<Checkpoint> {
  if (!holdsRun(folder))
    throw new InputError(`${folder}: holds no ${CHECKPOINT_FILE}; \`policy train\` writes one`);
  const path = join(folder, CHECKPOINT_FILE);
  let state;
  try {
    state = new Map(decodeGraph(await readFile(path)).constants);
  } catch (error) {
    throw new InputError(`${path}: damaged checkpoint: ${messageOf(error)}`);
  }
  const record = parseJson(path, new TextDecoder().decode(state.get(RECORD)?.data), RunRecord);
  state.delete(RECORD);
  return { ...record, state };
}
