// The figures of Srikant et al., "Generating Adversarial Computer Programs using Optimized Obfuscations" (ICLR 2021).
import type { Cell } from './studies.js';

/** For each method, the figure at k=1 and at k=5. */
type Column = Partial<Record<Cell['method'], readonly [number, number]>>;

export const PUBLISHED = {
  python: {
    asr: {
      random: [0, 0],
      baseline: [19.87, 37.5],
      ao: [23.16, 43.53],
      jo: [23.32, 41.95],
      'ao-rs': [30.25, 51.68],
      'jo-rs': [23.95, 48.7],
    },
    f1: {
      random: [100, 100],
      baseline: [78.18, 59.54],
      ao: [74.78, 53.75],
      jo: [74.56, 56.06],
      'ao-rs': [69.52, 47.92],
      'jo-rs': [74.24, 51.55],
    },
  },
  java: {
    asr: {
      random: [0, 0],
      baseline: [22.93, 33.16],
      ao: [25.95, 33.41],
      jo: [23.26, 33.65],
      'ao-rs': [29.08, 40.53],
      'jo-rs': [26.71, 38.3],
    },
    f1: {
      random: [100, 100],
      baseline: [70.75, 59.45],
      ao: [67.17, 59.03],
      jo: [70.08, 58.85],
      'ao-rs': [63.9, 51.91],
      'jo-rs': [65.41, 53.14],
    },
  },
} satisfies Record<string, Record<'asr' | 'f1', Column>>;

/** Table 5, in per cent. */
export const FALSE_POSITIVES: Column = { baseline: [0.77, 1.3], ao: [0.73, 1.14], 'ao-rs': [0.75, 1.48] };

/** Table 6. */
export const ABLATIONS = {
  all: { f1: 33.74, asr: PUBLISHED.python.asr },
  withoutPrints: { f1: 33.14, asr: { baseline: [16.39, 35.14], ao: [20.22, 42.7], 'ao-rs': [26.46, 51.24] } },
  masked: { f1: 30.9, asr: { baseline: [21.48, 37.21], ao: [26.36, 37.53], 'ao-rs': [31.43, 48.54] } },
} satisfies Record<string, { f1: number; asr: Column }>;

export function publishedAt(column: Column | undefined, { method, k }: Cell): number | undefined {
  return column?.[method]?.[[1, 5].indexOf(k)];
}
