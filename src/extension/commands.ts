/** The commands that package.json contributes. Each but `stop` resolves to an `Outcome`. */
export const COMMANDS = {
  findRename: 'misnomer.findAdversarialRename',
  apply: 'misnomer.apply',
  stop: 'misnomer.stop',
} as const;
