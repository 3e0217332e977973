import { hash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { InputError } from '../core/errors.js';
import { fileError } from '../core/read-source.js';
import type { Model } from '../models/index.js';
import type { Settings } from './options.js';
import type { Reward } from './reward.js';

const RECORD_START = '{"time":';

/** Appends two lines for each reward, which share the digest of the program. */
export async function logPhases(
  path: string,
  rewards: readonly Reward[],
  model: Model,
  settings: Settings,
): Promise<void> {
  const { label, perturbation, seed } = settings;
  const time = new Date().toISOString();
  const lines = rewards.flatMap(({ original, worst, standard, tests, fault, ...figures }) => {
    const program = hash('sha256', original.source).slice(0, 16);
    return [
      { time, program, phase: 'original', model: model.name, label, standard, tests, fault, ...original },
      { time, program, phase: 'perturbed', perturbation, seed, ...figures, ...worst },
    ];
  });
  await append(path, lines.map((line) => `${JSON.stringify(line)}\n`).join('')).catch((error: unknown) => {
    throw error instanceof InputError ? error : fileError(path, error);
  });
}

async function append(path: string, text: string): Promise<void> {
  const log = await open(path, 'a+');
  try {
    const { size } = await log.stat();
    const textAt = async (position: number, length: number) =>
      (await log.read(Buffer.alloc(length), 0, length, position)).buffer.toString();
    if (size && !RECORD_START.startsWith(await textAt(0, Math.min(size, RECORD_START.length))))
      throw new InputError(`${path}: not a safety log, so nothing is appended to it`);
    // A run that was killed may have left half a line.
    const isTorn = size > 0 && (await textAt(size - 1, 1)) !== '\n';
    await log.appendFile(isTorn ? `\n${text}` : text);
  } finally {
    await log.close();
  }
}
