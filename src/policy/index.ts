export type { CpuSeconds, StepRecord } from './checkpoint.js';
export { evaluatePolicy, type EvaluationOptions, type PolicyEvaluation } from './evaluate.js';
export { mergePolicy } from './merge.js';
export type { PolicyOptions, PolicyProgress } from './options.js';
export type { EvaluatedProgram } from './rates.js';
export { trainPolicy, type PolicyResult } from './train.js';
