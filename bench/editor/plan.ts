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
