import picocolors from 'picocolors';

// Left to itself the library also colours a pipe, on Windows and wherever `CI` is set.
const isWanted = process.stdout.isTTY || Boolean(process.env.FORCE_COLOR);

export const colors = picocolors.createColors(isWanted && picocolors.isColorSupported);
