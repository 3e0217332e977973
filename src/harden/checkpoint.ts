// One file, replaced whole or not at all: a line of JSON, and then the bytes of each tensor that it lists.
// It is not an ONNX file, since a large model and its running means would pass that format's 2 GB.
import { existsSync } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { linesOf } from '../audit/store/lines.js';
import { messageOf, ModelError } from '../core/errors.js';
import { parseJson } from '../core/read-json.js';
import { replaceFile } from '../core/replace-file.js';
import { bytesOf, floats, type Tensor } from '../onnx/graph.js';
import type { Position } from './rounds.js';

const FILE = 'hardening.checkpoint';
export const UNFINISHED_CHECKPOINT = `${FILE}.part`;

const Header = z.object({
  formatVersion: z.literal(1),
  /** Everything on which the weights depend. */
  identity: z.record(z.string(), z.unknown()),
  done: z.number().int(),
  step: z.number().int(),
  /** The length of the file of examples, in bytes. */
  exported: z.number().int(),
  tensors: z.array(z.tuple([z.string(), z.array(z.number().int())])),
});

export type Checkpoint = Position & Pick<z.infer<typeof Header>, 'identity' | 'exported'>;

export async function writeCheckpoint(folder: string, { state, ...rest }: Checkpoint): Promise<void> {
  const tensors = [...state].map(([name, { dims }]) => [name, dims]);
  const parts = [...state.values()].map(bytesOf);
  const header = `${JSON.stringify({ formatVersion: 1, ...rest, tensors })}\n`;
  await replaceFile(join(folder, FILE), [header, ...parts], join(folder, UNFINISHED_CHECKPOINT));
}

export async function readCheckpoint(folder: string): Promise<Checkpoint | undefined> {
  const path = join(folder, FILE);
  if (!existsSync(path)) return undefined;
  const file = await open(path);
  try {
    for await (const { bytes } of linesOf(path)) {
      const { tensors, identity, done, step, exported } = parseJson(FILE, bytes.toString(), Header);
      const state = new Map<string, Tensor>(tensors.map(([name, dims]) => [name, floats(dims)]));
      let position = bytes.length + 1;
      for (const { data } of state.values()) {
        await file.read(data, 0, data.byteLength, position);
        position += data.byteLength;
      }
      if (position === (await file.stat()).size) return { identity, done, step, exported, state };
      break;
    }
    throw new Error('it has the wrong length');
  } catch (error) {
    throw new ModelError(`${path}: damaged checkpoint: ${messageOf(error)}`);
  } finally {
    await file.close();
  }
}

export const removeCheckpoint = (folder: string) => rm(join(folder, FILE));
