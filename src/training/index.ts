export { buildCorpus, type CorpusOptions } from './corpus/build.js';
export { folderProjects } from './corpus/folders.js';
export { packageProjects } from './corpus/packages.js';
export { evaluate, type LanguageScore } from './evaluate.js';
export { evaluateLabels, type LabelScore } from './evaluate-labels.js';
export { readLabelled, type Labelled } from './labelled.js';
export type { TrainProgress } from './run.js';
export { train, type TrainOptions } from './train.js';
