import { type CancellationToken, CancellationTokenSource } from 'vscode-jsonrpc';
import { messageOf } from '../../core/errors.js';
import type { MethodName } from '../../core/methods.js';
import type { AttackParams, AttackReply } from '../../protocol/engine.js';
import * as jobs from '../../protocol/inspection.js';
import {
  type Draft,
  draftOf,
  type PanelState,
  type PanelUpdate,
  type TaskName,
} from '../../protocol/panel.js';
import type { Engine } from '../engine.js';
import type { Proposal } from '../finding.js';
import { TaskRunner, type Work } from './tasks.js';

export interface Listener {
  onUpdate(update: PanelUpdate): void;
  /** Another variant is on show. */
  onProposal(proposal: Proposal): void;
}

/** All that is known of one finding. It lives here, because the page is thrown away whenever it is hidden. */
export class Session {
  readonly state: PanelState;
  proposal: Proposal;
  private readonly inspected: jobs.Inspected;
  private readonly tasks = new TaskRunner((name, change) =>
    this.update({ [name]: { ...this.state[name], ...change } }),
  );
  private flipsSought = 0;
  private scoring?: { run: CancellationTokenSource; ended: Promise<void> };

  constructor(
    private readonly finding: AttackReply & { params: AttackParams },
    private readonly engine: Pick<Engine, 'run'>,
    private readonly listener: Listener,
  ) {
    const { params, result, changes } = finding;
    const { source, ...report } = result;
    const { edits, after, flipped } = result;
    this.inspected = { ...params, prediction: result.before.prediction };
    this.proposal = { source, edits, changes };
    this.state = {
      id: crypto.randomUUID(),
      report: { ...report, file: params.file.path, hasTarget: params.target !== undefined },
      draft: { rows: [] },
      scoring: { pending: false, faults: [] },
      shown: { edits, after, flipped, likeliest: [], isFinding: true },
      flips: [],
      document: 'original',
    };
  }

  update(update: PanelUpdate): void {
    Object.assign(this.state, update);
    this.listener.onUpdate(update);
  }

  run(task: TaskName): Promise<void> {
    return this.tasks.run(task, this.workOf(task));
  }

  /** Ends one task, or all but the brief one that opens the finding. */
  end(status: 'paused' | 'stopped', task?: TaskName): void {
    this.tasks.end(status, (name) => (task ? name === task : name !== 'opening'));
    if (!task && status === 'stopped') this.scoring?.run.cancel();
  }

  /** The draft is not sent back to the page, where more may have been typed by now. */
  revise(draft: Draft): void {
    this.state.draft = draft;
    if (this.scoring) return;
    const run = new CancellationTokenSource();
    this.update({ scoring: { ...this.state.scoring, pending: true } });
    this.scoring = { run, ended: this.scoreLatest(run.token) };
  }

  /** Resolves once what is shown has caught up with the draft. */
  async settled(): Promise<void> {
    await this.scoring?.ended;
  }

  /** Only one draft is with the model at a time, and its reply is dropped if another has overtaken it. */
  private async scoreLatest(token: CancellationToken): Promise<void> {
    const { draft } = this.state;
    const edits = draft.rows.filter(({ on }) => on).map(({ site, choice }) => ({ site, choice }));
    const reply = await this.engine
      .run(jobs.REVISE, { ...this.inspected, edits }, token)
      .catch((error: unknown) => ({ faults: [{ reason: messageOf(error) }] }));
    if (draft !== this.state.draft && !token.isCancellationRequested) return this.scoreLatest(token);

    this.scoring = undefined;
    if (!reply || token.isCancellationRequested || 'faults' in reply) {
      const faults =
        reply && 'faults' in reply ? reply.faults : [{ reason: 'Stopped before the model answered.' }];
      this.update({ scoring: { pending: false, faults } });
      return;
    }
    const { source, changes, ...shown } = reply;
    this.proposal = { source, changes, edits: shown.edits };
    this.update({
      shown: { ...shown, isFinding: source === this.finding.result.source },
      scoring: { pending: false, faults: [] },
    });
    this.listener.onProposal(this.proposal);
  }

  private workOf(task: TaskName): Work {
    const { engine, inspected } = this;
    switch (task) {
      case 'opening':
        return (token, report) => this.open(token, report);
      case 'nextFlip':
        return (token, report) => this.findFlip(token, report);
      case 'landscape':
        return (...rest) => engine.run(jobs.LANDSCAPE, inspected, ...rest);
      case 'lossMap':
        return (...rest) =>
          engine.run(jobs.LOSS_MAP, { ...inspected, found: this.state.opening?.data?.edits ?? [] }, ...rest);
      case 'dependences':
        return (...rest) => engine.run(jobs.DEPENDENCES, inspected, ...rest);
      case 'swapAnswers':
        return (...rest) => engine.run(jobs.SWAP_ANSWERS, inspected, ...rest);
      default: {
        const method = task.replace('search ', '') as MethodName;
        // With room for an edit at every site, all sites would weigh the same.
        const k = Math.max(1, this.finding.result.edits.length);
        return (...rest) => engine.run(jobs.SEARCH, { ...inspected, k, method }, ...rest);
      }
    }
  }

  private async open(token: CancellationToken, report: (data: unknown) => void): Promise<void> {
    const { source, edits, flipped } = this.finding.result;
    const params = { ...this.inspected, variant: { source, edits } };
    const opening = await this.engine.run(jobs.TAKE_APART, params, token);
    if (!opening) return;
    const flips = flipped && edits.length ? [opening.edits] : [];
    this.update({
      flips,
      draft: draftOf(opening.edits, flips.length ? 0 : undefined),
      shown: { ...this.state.shown, likeliest: opening.after },
    });
    report(opening);
  }

  private async findFlip(token: CancellationToken, report: (found: boolean) => void): Promise<void> {
    const known = this.state.flips;
    const flip = await this.engine.run(
      jobs.NEXT_FLIP,
      { ...this.inspected, known, attempt: ++this.flipsSought },
      token,
    );
    if (token.isCancellationRequested) return;
    report(Boolean(flip));
    if (!flip) return;
    const draft = draftOf(flip, known.length);
    this.update({ flips: [...known, flip], draft });
    this.revise(draft);
  }
}
