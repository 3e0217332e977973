import type { Iteration, Opening } from '../../src/core/inspection.js';
import type { MethodName } from '../../src/core/methods.js';

/** `exhaustive` has one iteration, of thousands of queries, so it is not on offer. */
export const COLOURS = {
  auto: 'var(--vscode-charts-blue)',
  ao: 'var(--vscode-charts-green)',
  'ao-rs': 'var(--vscode-terminal-ansiCyan)',
  jo: 'var(--vscode-charts-yellow)',
  'jo-rs': 'var(--vscode-charts-red)',
  baseline: 'var(--vscode-terminal-ansiBrightMagenta)',
  'black-box': 'var(--vscode-charts-purple)',
  learned: 'var(--vscode-terminal-ansiBrightGreen)',
  random: 'var(--vscode-charts-foreground)',
} satisfies Partial<Record<MethodName, string>>;

export type Method = keyof typeof COLOURS;

export function methodsFor({ hasGradients, hasGenerator }: Opening): Method[] {
  return (Object.keys(COLOURS) as Method[]).filter((method) =>
    method === 'learned' ? hasGenerator : hasGradients || method === 'black-box' || method === 'random',
  );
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
