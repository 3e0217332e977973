export { harden, type HardenResult } from './harden.js';
export type { Flips, Measurement } from './measure.js';
export type { HardenOptions, HardenProgress, Recipe } from './options.js';
