// The library. docs/library.md shows it in use.
export { attack, landscape, predict } from './attack/index.js';
export type { AttackOptions, FunctionPrediction, LandscapeOptions, Predictions } from './attack/index.js';
export { audit } from './audit/audit.js';
export type { AuditOptions, AuditProgress } from './audit/options.js';
export type { AuditResult } from './audit/result.js';
export { readAudit, type StoredAudit } from './audit/store/stored-audit.js';
export type { AuditSummary } from './audit/summary.js';
export type { DeviceChoice } from './core/devices.js';
export { InputError, ModelError } from './core/errors.js';
export { KINDS, RENAME_KINDS, type Kind } from './core/kinds.js';
export type { LossKind } from './core/losses.js';
export { readSource } from './core/read-source.js';
export type * from './core/results.js';
export type * from './core/source.js';
export { loadModel, type Model, type ModelOptions, type Score } from './models/index.js';
export * from './reward/index.js';
export type { Method } from './search/index.js';
export { listSites, perturb } from './transforms/index.js';
export type { PerturbOptions, SiteListing, SurveyOptions } from './transforms/index.js';
export * from './on-first-use.js';
export type { GeneratorOptions, GeneratorResult } from './generator/index.js';
export type {
  Flips,
  HardenOptions,
  HardenProgress,
  HardenResult,
  Measurement,
  Recipe,
} from './harden/index.js';
export type {
  CpuSeconds,
  EvaluatedProgram,
  EvaluationOptions,
  PolicyEvaluation,
  PolicyOptions,
  PolicyProgress,
  PolicyResult,
  StepRecord,
} from './policy/index.js';
export type {
  CorpusOptions,
  LabelScore,
  Labelled,
  LanguageScore,
  TrainOptions,
  TrainProgress,
} from './training/index.js';
