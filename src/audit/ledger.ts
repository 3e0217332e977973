import { IMPOSSIBLE } from '../core/answers.js';
import { rankedBy } from '../core/lists.js';
import type { Control, Trial } from './control.js';
import type { AuditOptions } from './options.js';
import type { AuditResult } from './result.js';
import { Tally, type AuditSummary, type Flips } from './summary.js';
import { hasWords, isRight, TruthScore } from './truth.js';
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
  private readonly correct: Flips = { attacked: 0, flipped: 0 };
  private readonly byAnswer = new Map<string, Flips>();
  /** Of a model that gives labels: the right answers that were met, and the answers that it gave. */
  private readonly labels = { right: new Set<string>(), given: new Set<string>() };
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
    this.knowsTarget ||= Boolean(isOnTarget);
    if (prediction === undefined) return;
    this.clean.add(truth, prediction);
    if (truth === undefined || hasWords(this.profile.identity.task)) return;
    this.labels.right.add(truth.trim());
    this.labels.given.add(prediction.trim());
  }

  add(result: AuditResult): void {
    const { id, flipped, queries } = result;
    if (this.trials.has(id)) return;
    this.trials.set(id, { flipped, queries });
    this.tally.add(result);
    for (const flips of this.groupsOf(result)) {
      flips.attacked++;
      flips.flipped += Number(flipped);
    }
    if (this.labels.right.size) this.labels.given.add(result.after.prediction.trim());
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
    const unknownLabels = [...this.labels.right].filter((label) => !this.labels.given.has(label)).sort();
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
      correct: tally.after.scored ? this.correct : undefined,
      byAnswer: hasWords(task)
        ? undefined
        : rankedBy([...this.byAnswer.keys()].sort(), (answer) => this.byAnswer.get(answer)!.attacked).map(
            (answer) => ({ answer, ...this.byAnswer.get(answer)! }),
          ),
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
      warnings: [...warningsOf(figures, unknownTarget, unknownLabels), ...this.notes],
    };
  }

  private *groupsOf({ truth, before: { prediction } }: AuditResult): Generator<Flips> {
    const { task } = this.profile.identity;
    if (truth !== undefined && isRight(task, truth, prediction)) yield this.correct;
    if (hasWords(task)) return;
    if (!this.byAnswer.has(prediction)) this.byAnswer.set(prediction, { attacked: 0, flipped: 0 });
    yield this.byAnswer.get(prediction)!;
  }
}
