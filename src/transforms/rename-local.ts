import { proposeRenames } from './renaming.js';
import type { Transform } from './transform.js';

/** `total = 0; return total` becomes `word = 0; return word`. */
export const renameLocal: Transform = {
  kind: 'rename-local',
  propose: (fn) => proposeRenames(fn, 'local'),
};
