import { alternating } from './alternating.js';
import { auto } from './auto.js';
import { baseline } from './baseline.js';
import { blackBox } from './black-box.js';
import { exhaustive } from './exhaustive.js';
import { joint } from './joint.js';
import { learned } from './learned.js';
import type { Search } from './problem.js';
import { random } from './random.js';

/** Adds randomized smoothing, at the strength in the authors' code. */
const smoothed =
  (search: Search): Search =>
  (problem, settings) =>
    search(problem, { ...settings, smoothing: settings.smoothing ?? 0.01 });

export const METHODS = {
  auto,
  random,
  baseline,
  jo: joint,
  ao: alternating,
  'jo-rs': smoothed(joint),
  'ao-rs': smoothed(alternating),
  'black-box': blackBox,
  learned,
  exhaustive,
} satisfies Record<string, Search>;

export type Method = keyof typeof METHODS;
export type * from './problem.js';
