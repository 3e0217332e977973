import { join } from 'node:path';
import which from 'which';

export const MOCK_DETECTOR = `cmd:"${process.execPath}" "${join(import.meta.dirname, 'detector-command.mjs')}"`;

/** The mock's losses: of plain code, of code that calls `eval`, and what a w adds to either. */
export const LOSS = { plain: -Math.log(0.9), eval: -Math.log(0.2), w: -Math.log(0.75) };

export const ADD = 'def add(a, b):\n    total = a + b\n    return total\n';

export const python = (text: string) => ({ path: 'program.py', text });

/** CI never skips the sandbox's tests. */
export const LACKS_BUBBLEWRAP = !process.env.CI && !which.sync('bwrap', { nothrow: true });
if (LACKS_BUBBLEWRAP) console.warn('Skipping the tests that run code: bubblewrap is not installed.');
