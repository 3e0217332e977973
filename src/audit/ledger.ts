import { IMPOSSIBLE } from '../core/answers.js';
import type { Control, Trial } from './control.js';
import type { AuditOptions } from './options.js';
import type { AuditResult } from './result.js';
import { Tally, type AuditSummary } from './summary.js';
import { TruthScore } from './truth.js';
import { gateOf, warningsOf } from './verdicts.js';
import type { Violations } from './violations.js';
import type { ModelProfile } from './work/crew.js';
import type { CleanAnswer } from './work/jobs.js';

/** What an audit has found so far. It keeps a few numbers for each function, and no text. */
export class Ledger {
  readonly clean: TruthScore;
  readonly trials = new Map<string, Trial>();
  readonly unread: string[] = [];
  readonly failures: string[] = [];
  /** Why functions are missing from the violation rate. */
  readonly unordered: string[] = [];
  /** The model's own reasons for doubt. */
  readonly notes = new Set<string>();
  functions = 0;
  withoutSites = 0;
  seconds = 0;
  control?: Control;
  violations?: Violations;
  private readonly tally: Tally;
  private readonly devices = new Set<string>();
  private timedOut = 0;
  /** Whether the model has ever given or scored the target, which may be misspelt. */
  private knowsTarget = false;

  constructor(
    readonly profile: ModelProfile,
    private readonly options: AuditOptions,
    private readonly replayOf?: string,
  ) {
    this.tally = new Tally(profile.identity.task);
    this.clean = new TruthScore(profile.identity.task);
    if (profile.note) this.notes.add(profile.note);
  }

  addClean({ truth, prediction, isOnTarget }: CleanAnswer): void {
    this.functions++;
    if (prediction !== undefined) this.clean.add(truth, prediction);
    this.knowsTarget ||= Boolean(isOnTarget);
  }

  add(result: AuditResult): void {
    const { id, flipped, queries } = result;
    if (this.trials.has(id)) return;
    this.trials.set(id, { flipped, queries });
    this.tally.add(result);
    this.devices.add(result.device);
    if (!flipped && result.stopped === 'timeout') this.timedOut++;
    this.knowsTarget ||= flipped || result.after.loss < -IMPOSSIBLE;
    this.options.onResult?.(result);
  }

  summary(complete: boolean): AuditSummary {
    const { clean, tally, profile, replayOf, violations } = this;
    const { name: model, task } = profile.identity;
    const { method = 'auto', maxFlipRate, target } = this.options;
    const unknownTarget = this.knowsTarget ? undefined : target;
    const searched = method === 'auto' && !profile.hasGradients ? 'black-box' : method;
    const truth = task === 'summarize' ? 'name' : clean.scored ? 'label' : 'none';
    const known = (score: TruthScore, value: number) => (score.scored || truth === 'name' ? value : null);
    const figures = {
      functions: this.functions,
      ...tally.totals,
      asr: known(tally.after, tally.totals.asr),
      f1: known(tally.after, tally.after.f1),
      accuracy: known(tally.after, tally.after.accuracy),
      cleanF1: known(clean, clean.f1),
      cleanAccuracy: known(clean, clean.accuracy),
      truth,
      scored: clean.scored,
      withoutSites: this.withoutSites,
      failed: this.failures.length,
      timedOut: this.timedOut,
      ...{ complete, seconds: this.seconds, model, task, replayOf },
      method: replayOf === undefined ? searched : 'replay',
      device: [...this.devices].sort().join(', ') || profile.device,
      control: this.control,
      violationRate: violations?.reordered ? violations.violated / violations.reordered : null,
      violations,
      skipped: [...new Set([...this.unread, ...this.failures.toSorted(), ...this.unordered.toSorted()])],
    } as const satisfies Partial<AuditSummary>;
    return {
      ...figures,
      gate: maxFlipRate === undefined ? undefined : gateOf(figures, maxFlipRate, unknownTarget),
      warnings: [...warningsOf(figures, unknownTarget), ...this.notes],
    };
  }
}
