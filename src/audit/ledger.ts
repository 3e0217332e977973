import type { Control, Trial } from './control.js';
import type { AuditOptions } from './options.js';
import type { AuditResult } from './result.js';
import { Tally, type AuditSummary } from './summary.js';
import { TruthScore } from './truth.js';
import { gateOf, warningsOf } from './verdicts.js';
import type { ModelProfile } from './work/crew.js';

/** What an audit has found so far. It keeps a few numbers for each function, and no text. */
export class Ledger {
  readonly clean: TruthScore;
  readonly trials = new Map<string, Trial>();
  readonly unread: string[] = [];
  readonly failures: string[] = [];
  functions = 0;
  withoutSites = 0;
  seconds = 0;
  control?: Control;
  private readonly tally: Tally;
  private readonly devices = new Set<string>();
  private timedOut = 0;

  constructor(
    readonly profile: ModelProfile,
    private readonly options: AuditOptions,
    private readonly replayOf?: string,
  ) {
    this.tally = new Tally(profile.identity.task);
    this.clean = new TruthScore(profile.identity.task);
  }

  add(result: AuditResult): void {
    const { id, flipped, queries } = result;
    if (this.trials.has(id)) return;
    this.trials.set(id, { flipped, queries });
    this.tally.add(result);
    this.devices.add(result.device);
    if (!flipped && result.stopped === 'timeout') this.timedOut++;
    this.options.onResult?.(result);
  }

  summary(complete: boolean): AuditSummary {
    const { clean, tally, profile, replayOf } = this;
    const { name: model, task } = profile.identity;
    const { method = 'auto', maxFlipRate } = this.options;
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
      skipped: [...this.unread, ...this.failures.toSorted()],
    } as const satisfies Partial<AuditSummary>;
    return {
      ...figures,
      gate: maxFlipRate === undefined ? undefined : gateOf(figures, maxFlipRate),
      warnings: warningsOf(figures, profile.note),
    };
  }
}
