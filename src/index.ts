// The library. docs/library.md shows it in use.
export { attack, landscape, predict } from './attack/index.js';
export type { AttackOptions, FunctionPrediction, LandscapeOptions, Predictions } from './attack/index.js';
export { audit, type AuditOptions, type AuditSummary } from './audit/audit.js';
export type { DeviceChoice } from './core/devices.js';
export { InputError, ModelError } from './core/errors.js';
export { KINDS, RENAME_KINDS, type Kind } from './core/kinds.js';
export type { LossKind } from './core/losses.js';
export { readSource } from './core/read-source.js';
export type * from './core/results.js';
export type * from './core/source.js';
export { loadModel, type Model, type ModelOptions, type Score } from './models/index.js';
export type { Method } from './search/index.js';
export * from './training/index.js';
export { listSites, perturb } from './transforms/index.js';
export type { PerturbOptions, SiteListing, SurveyOptions } from './transforms/index.js';
