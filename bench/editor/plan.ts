// What the benchmark and its half in the extension host leave for each other, in the scratch workspace.

export const FILES = { plan: 'plan.json', figures: 'figures.json', long: 'long.py' };

/** A file of the workspace, and a place in the function to attack. */
export type Plan = { name: string; offset: number }[];

/** In milliseconds. */
export interface HostFigures {
  activation: number;
  cold: number;
  warm: number[];
  /** The editor alone, opening the same two texts as a diff. */
  bareDiff: number[];
  lenses: Record<'first' | 'all' | 'heat' | 'scrolled' | 'typed', number>;
  longestTask: number;
  idle: { over: number; host: number; child: number };
}

export interface SizePlan {
  /** Each is alone in a folder of the workspace. */
  files: string[];
  /** The function to attack, which each file has. */
  subject: string;
  /** Answers once the inspector has drawn a new landscape. */
  landscapeUrl: string;
}

/** An action that takes longer is given up, which bounds the whole run. */
export const PATIENCE_MS = 10_000;

/** Cold is with no process and nothing remembered. An audit has a process of its own, so it is always cold. */
export const SIZE_MEASURES = {
  coldLens: 'Lens, cold',
  coldHeat: 'Heat, cold',
  warmLens: 'Lens, after a keystroke',
  warmHeat: 'Heat, after a keystroke',
  halfTyped: 'Lens, after an unclosed bracket',
  coldDiff: 'Rename to diff, cold',
  warmDiff: 'Rename to diff, warm',
  coldLandscape: 'Rename to landscape, cold',
  warmLandscape: 'Rename to landscape, warm',
  coldApply: 'Apply, first',
  warmApply: 'Apply, again',
  audit: 'Audit of its folder, 10 attacks',
  stall: 'Longest stall of the extension host',
};

export type SizeFigures = Partial<Record<keyof typeof SIZE_MEASURES, number>>;
