import { insertBefore, placesForLine } from './insertion.js';
import type { Transform } from './transform.js';

const BLANK_LINES = [[[]], [[], []]];

/** Adds one blank line, or two, above a statement. */
export const whitespace: Transform = {
  kind: 'whitespace',
  propose: (fn) =>
    placesForLine(fn).map((statement) => ({
      at: statement.start,
      plan: {
        choices: BLANK_LINES.length,
        rewrites: (choice) => [insertBefore(statement, BLANK_LINES[choice]!, fn)],
      },
    })),
};
