import { hash } from 'node:crypto';
import { appendFile } from 'node:fs/promises';
import { fileError } from '../core/read-source.js';
import type { Model } from '../models/index.js';
import type { Settings } from './options.js';
import type { Reward } from './reward.js';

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
  await appendFile(path, lines.map((line) => `${JSON.stringify(line)}\n`).join('')).catch(
    (error: unknown) => {
      throw fileError(path, error);
    },
  );
}
