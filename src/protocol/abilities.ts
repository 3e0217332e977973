import { type MethodName, usesGradients } from '../core/methods.js';

export interface Abilities {
  hasGradients: boolean;
  hasGenerator: boolean;
}

/** Whether a method can run as itself. Without gradients, `auto` is only another name for `black-box`. */
export function canRun(method: MethodName, { hasGradients, hasGenerator }: Abilities): boolean {
  return method === 'learned' ? hasGenerator : hasGradients || !usesGradients(method);
}
