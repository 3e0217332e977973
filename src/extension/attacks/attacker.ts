import { CancellationTokenSource, type LogOutputChannel, type TextDocument, type Uri } from 'vscode';
import { counted } from '../../core/counted.js';
import { InputError } from '../../core/errors.js';
import type { AttackResult } from '../../core/results.js';
import type { FunctionSelector } from '../../core/source.js';
import { publicName } from '../../models/remote/names.js';
import {
  ATTACK,
  type AttackParams,
  type AttackReply,
  type AttackSettings,
  OPEN,
} from '../../protocol/engine.js';
import { type AuditedFunction, RECALL } from '../../protocol/surveys.js';
import { sourceOf } from '../documents.js';
import type { Engine } from '../engine.js';
import type { Models, Standing } from '../choice/models.js';
import type { Review } from '../review.js';
import { attackSettings } from '../settings.js';
import type { Task } from '../task.js';

export interface Request {
  uri: Uri;
  params: AttackParams;
}

interface Shown {
  status: 'shown';
  result: AttackResult;
}

/** Runs the attacks that the user asks for, one at a time, and hands each finding to the review. */
export class Attacker {
  constructor(
    private readonly engine: Engine,
    private readonly models: Models,
    private readonly task: Task,
    private readonly review: Review,
    private readonly log: LogOutputChannel,
  ) {}

  /** An attack on the text as it is at this moment, with the settings in force. */
  request(document: TextDocument, selector: FunctionSelector, settings?: Partial<AttackSettings>): Request {
    const { uri } = document;
    return {
      uri,
      params: {
        file: sourceOf(document),
        selector,
        model: this.models.choose(uri),
        ...attackSettings(uri),
        ...settings,
      },
    };
  }

  /**
   * Opens the model while the user answers a command's questions. If that fails, the attack says why. Returns what is
   * known of the model already, since keys pressed while a question was held back would go into the document.
   */
  prepare({ params: { model, file } }: Request): Standing {
    const standing = this.models.standingOf(model);
    if (!this.models.reads(model, file.language!)) {
      throw new InputError(
        `${file.path}: ${publicName(model.name)} takes ${standing.languages!.join(', ')}, and not ${file.language!}`,
      );
    }
    if (this.models.runsUnasked(model))
      this.engine
        .run(OPEN.inBackground, { model }, new CancellationTokenSource().token)
        .catch(() => undefined);
    return standing;
  }

  async attack(request: Request, title = 'Finding adversarial edits'): Promise<Shown> {
    const { params } = request;
    await this.models.approve(params.model);
    this.review.stop();
    const reply = await this.task.run(title, this.engine, (token, report) =>
      this.engine.run(ATTACK, params, token, ({ queries }) => report(counted(queries, 'query', 'queries'))),
    );
    const { line, stopped, queries } = reply.result;
    this.log.info(`${params.file.path}:${line}: ${stopped} after ${queries} queries`);
    return this.show(request, reply);
  }

  /** Shows what an audit found, and attacks again only if that no longer fits the text. */
  async recall(request: Request, audited: AuditedFunction): Promise<Shown> {
    const reply = await this.task.run('Opening', this.engine, (token) =>
      this.engine.run(RECALL, { ...request.params, audited }, token),
    );
    return reply ? this.show(request, reply) : this.attack(request);
  }

  async show(request: Request, reply: AttackReply): Promise<Shown> {
    await this.review.show({ ...request, ...reply });
    return { status: 'shown', result: reply.result };
  }
}
