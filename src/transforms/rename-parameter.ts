import { proposeRenames } from './renaming.js';
import type { Transform } from './transform.js';

/** `f(size) { return size }` becomes `f(word) { return word }`. */
export const renameParameter: Transform = {
  kind: 'rename-parameter',
  propose: (fn) => proposeRenames(fn, 'parameter'),
};
