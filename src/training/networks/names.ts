/** Apart from the networks, so that the command line can list them without loading any. */
export const ARCHITECTURE_NAMES = ['transformer', 'seq2seq', 'symc'] as const;
export type Architecture = (typeof ARCHITECTURE_NAMES)[number];
