import type { Iteration } from '../../src/core/inspection.js';
import type { MethodName } from '../../src/core/methods.js';
import { type Abilities, canRun } from '../../src/protocol/abilities.js';

/** `exhaustive` has one iteration, of thousands of queries, so it is not on offer. */
export const COLOURS = {
  auto: 'var(--vscode-charts-blue)',
  ao: 'var(--vscode-charts-green)',
  'ao-rs': 'var(--vscode-terminal-ansiCyan)',
  jo: 'var(--vscode-charts-yellow)',
  'jo-rs': 'var(--vscode-charts-red)',
  baseline: 'var(--vscode-terminal-ansiBrightMagenta)',
  'black-box': 'var(--vscode-charts-purple)',
  // Themes have no further hue, and this brown shows on light and dark alike.
  learned: '#a9745b',
  random: 'var(--vscode-charts-foreground)',
} satisfies Partial<Record<MethodName, string>>;

export type Method = keyof typeof COLOURS;

export function methodsFor(abilities: Abilities): Method[] {
  return (Object.keys(COLOURS) as Method[]).filter((method) => canRun(method, abilities));
}

export interface Step extends Iteration {
  method: Method;
  /** From 1. */
  iteration: number;
  /** The best loss up to here. */
  best: number;
}

/** With a target, a lower loss is better. */
export function stepsOf(method: Method, iterations: readonly Iteration[], hasTarget: boolean): Step[] {
  let best = iterations[0]?.loss ?? 0;
  return iterations.map((each, i) => {
    best = hasTarget ? Math.min(best, each.loss) : Math.max(best, each.loss);
    return { ...each, method, iteration: i + 1, best };
  });
}
