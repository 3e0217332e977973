/** Both rise as an answer loses ground. `carlini-wagner` is how far the closest rival is ahead of it. */
export const LOSSES = ['cross-entropy', 'carlini-wagner'] as const;
export type LossKind = (typeof LOSSES)[number];
