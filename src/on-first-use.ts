// The library's training calls load their code on first use, so that a program which only attacks starts sooner.
import type { trainGenerator as TrainGenerator } from './generator/index.js';
import type { harden as Harden } from './harden/index.js';
import type {
  evaluatePolicy as EvaluatePolicy,
  mergePolicy as MergePolicy,
  trainPolicy as TrainPolicy,
} from './policy/index.js';
import type {
  buildCorpus as BuildCorpus,
  evaluate as Evaluate,
  evaluateLabels as EvaluateLabels,
  folderProjects as FolderProjects,
  packageProjects as PackageProjects,
  readLabelled as ReadLabelled,
  train as Train,
} from './training/index.js';

const policy = () => import('./policy/index.js');
const training = () => import('./training/index.js');

export const trainGenerator: typeof TrainGenerator = async (...args) =>
  (await import('./generator/index.js')).trainGenerator(...args);
export const harden: typeof Harden = async (...args) => (await import('./harden/index.js')).harden(...args);
export const evaluatePolicy: typeof EvaluatePolicy = async (...args) =>
  (await policy()).evaluatePolicy(...args);
export const mergePolicy: typeof MergePolicy = async (...args) => (await policy()).mergePolicy(...args);
export const trainPolicy: typeof TrainPolicy = async (...args) => (await policy()).trainPolicy(...args);
export const buildCorpus: typeof BuildCorpus = async (...args) => (await training()).buildCorpus(...args);
export const evaluate: typeof Evaluate = async (...args) => (await training()).evaluate(...args);
export const evaluateLabels: typeof EvaluateLabels = async (...args) =>
  (await training()).evaluateLabels(...args);
export const folderProjects: typeof FolderProjects = async (...args) =>
  (await training()).folderProjects(...args);
export const packageProjects: typeof PackageProjects = async (...args) =>
  (await training()).packageProjects(...args);
export const readLabelled: typeof ReadLabelled = async (...args) => (await training()).readLabelled(...args);
export const train: typeof Train = async (...args) => (await training()).train(...args);
