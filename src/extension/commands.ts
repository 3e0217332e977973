/** The commands that package.json contributes, and those behind lenses, hovers and rows. Each resolves to an `Outcome`. */
export const COMMANDS = {
  findRename: 'misnomer.findAdversarialRename',
  findEdits: 'misnomer.findAdversarialEdits',
  makeModelSay: 'misnomer.makeModelSay',
  audit: 'misnomer.audit',
  compareModels: 'misnomer.compareModels',
  selectModel: 'misnomer.selectModel',
  reloadModel: 'misnomer.reloadModel',
  setKey: 'misnomer.setKey',
  clearKey: 'misnomer.clearKey',
  toggleLenses: 'misnomer.toggleLenses',
  toggleHeatMap: 'misnomer.toggleHeatMap',
  openExample: 'misnomer.openExample',
  closeAudit: 'misnomer.closeAudit',
  closeComparison: 'misnomer.closeComparison',
  apply: 'misnomer.apply',
  stop: 'misnomer.stop',
  attackVariable: 'misnomer.attackVariable',
  /** Calls its argument. */
  act: 'misnomer.act',
} as const;
