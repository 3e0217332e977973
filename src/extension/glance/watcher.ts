import {
  type CancellationToken,
  CancellationTokenSource,
  Disposable,
  EventEmitter,
  type LogOutputChannel,
  type TextDocument,
  window,
  workspace,
} from 'vscode';
import { messageOf } from '../../core/errors.js';
import { type ModelChoice, OPEN } from '../../protocol/engine.js';
import { FLIP, HEAT, OUTLINE, type OutlinedFunction, PREDICT, SITES } from '../../protocol/glance.js';
import { isOwnCode, isTooLong, sourceOf } from '../documents.js';
import type { Engine } from '../engine.js';
import type { Models } from '../choice/models.js';
import { attackSettings, setting } from '../settings.js';
import { Rests } from './rests.js';
import { type Glance, GlanceCache, MARGIN, type Refused, Sight } from './sight.js';

/** Changes come in bursts. */
const DELAY_MS = 50;
/** The editor puts off drawing lenses for as long as changes keep coming. */
const ANNOUNCE_EVERY_MS = 700;
/** In queries and seconds: what a lens may spend on one function. */
const LENS_LIMITS = { budget: 400, timeout: 10 };

/** The cheapest first. */
const PARTS = ['answer', 'flip', 'heat'] as const;

interface Step {
  stage: string;
  /** The document whose text it needs, if any. */
  document?: TextDocument;
  take(token: CancellationToken): Promise<unknown>;
}

/** Fills in the glances of the functions in view, one small background job at a time. It rests when none is missing. */
export class Watcher implements Disposable {
  private sights = new WeakMap<TextDocument, Sight>();
  private cache = new GlanceCache();
  /** What was just typed goes before the slow parts of other documents. */
  private readonly rests = new Rests((document) => {
    if (window.visibleTextEditors.some((editor) => editor.document === document)) this.interrupt(0);
  });
  private timer?: NodeJS.Timeout;
  private working?: CancellationTokenSource;
  private step?: Step;
  private readonly changes = new EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private readonly listening: Disposable;

  constructor(
    private readonly engine: Engine,
    private readonly models: Models,
    private readonly log: LogOutputChannel,
  ) {
    const wakers = [
      window.onDidChangeVisibleTextEditors,
      window.onDidChangeTextEditorVisibleRanges,
      workspace.onDidOpenTextDocument,
      models.onDidChange,
    ];
    this.listening = Disposable.from(
      ...wakers.map((event) => event(() => this.wake())),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (!contentChanges.length || !isOwnCode(document)) return;
        this.rests.begin(document);
        if (this.step?.document === document) this.interrupt();
      }),
      workspace.onDidChangeWorkspaceFolders(() => this.lookAgain()),
      workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration('misnomer')) this.lookAgain();
      }),
    );
    this.wake();
  }

  /** It may be of an earlier version, until the next change is announced. */
  sightOf(document: TextDocument): Sight | undefined {
    return this.sights.get(document);
  }

  announce(): void {
    this.changes.fire();
  }

  /** For when a model is no longer what it was. */
  forget(): void {
    this.cache = new GlanceCache();
    this.lookAgain();
  }

  dispose(): void {
    this.listening.dispose();
    this.rests.dispose();
    this.halt();
  }

  private lookAgain(): void {
    this.sights = new WeakMap();
    this.interrupt();
  }

  private halt(): void {
    clearTimeout(this.timer);
    this.working?.cancel();
    this.timer = this.working = this.step = undefined;
  }

  private interrupt(delay?: number): void {
    this.halt();
    this.wake(delay);
  }

  /** Work under way looks at what is in view before each step, so it needs no waking. */
  private wake(delay = DELAY_MS): void {
    if (!this.working) this.timer ??= setTimeout(() => void this.work(), delay);
  }

  private async work(): Promise<void> {
    this.timer = undefined;
    const { token } = (this.working = new CancellationTokenSource());
    try {
      let announced = { stage: 'outline', at: Date.now() };
      for (let step = this.nextStep(); step; step = this.nextStep()) {
        const isOverdue = step.stage !== 'outline' && Date.now() - announced.at > ANNOUNCE_EVERY_MS;
        if (step.stage !== announced.stage || isOverdue) {
          announced = { stage: step.stage, at: Date.now() };
          this.announce();
        }
        this.step = step;
        await step.take(token);
        if (token.isCancellationRequested) return;
      }
      this.announce();
    } finally {
      if (!token.isCancellationRequested) this.working = this.step = undefined;
    }
  }

  private nextStep(): Step | undefined {
    const editors = window.visibleTextEditors;
    const documents = new Set(editors.map(({ document }) => document).filter(isWatched));
    const sights: Sight[] = [];
    for (const document of documents) {
      if (this.rests.has(document)) continue;
      const sight = this.sights.get(document);
      if (!sight?.isCurrent) return this.outlining(this.newSight(document));
      if (!sight.covers(editors)) return this.outlining(sight);
      if (!this.models.reads(sight.params.model, document.languageId)) continue;
      const unsurveyed = sight.inView(editors).filter((fn) => !sight.sites.has(fn.span.start));
      if (unsurveyed.length) return this.surveying(sight, unsurveyed);
      if (this.models.runsUnasked(sight.params.model)) sights.push(sight);
    }
    for (const part of PARTS) {
      for (const sight of sights.filter(({ document }) =>
        setting(part === 'heat' ? 'heatMap' : 'lenses', document.uri),
      )) {
        const wanted = part === 'heat' ? sight.inView(editors) : sight.headedInView(editors);
        const fn = wanted.find((each) => each.errorLine === undefined && !sight.glanceAt(each)[part]);
        if (fn) return this.opening(sight.params.model) ?? this.glancing(sight, fn, part);
      }
    }
    return undefined;
  }

  private newSight(document: TextDocument): Sight {
    const { uri, languageId: language } = document;
    const file = isTooLong(document) ? { path: uri.path, text: '', language } : sourceOf(document);
    return new Sight(document, { file, model: this.models.choose(uri), ...attackSettings(uri) }, this.cache);
  }

  private outlining(sight: Sight): Step {
    const params = {
      file: sight.params.file,
      ranges: sight.linesIn(window.visibleTextEditors, MARGIN.listed),
    };
    const take = async (token: CancellationToken) => {
      const [start, isRevision] = [Date.now(), this.sights.has(sight.document)];
      const functions = await this.orRefusal(this.engine.run(OUTLINE, params, token));
      // A first parse may include the engine's start.
      if (isRevision) this.rests.noteParse(sight.document, Date.now() - start);
      if (token.isCancellationRequested) return;
      if (Array.isArray(functions)) sight.functions = functions;
      sight.listed = params.ranges;
      this.sights.set(sight.document, sight);
    };
    return { stage: 'outline', document: sight.document, take };
  }

  private surveying(sight: Sight, functions: readonly OutlinedFunction[]): Step {
    const params = { ...sight.params, selectors: functions.map(({ selector }) => selector) };
    const take = async (token: CancellationToken) => {
      const digests = await this.orRefusal(this.engine.run(SITES, params, token));
      if (digests)
        functions.forEach((fn, i) =>
          sight.sites.set(fn.span.start, Array.isArray(digests) ? digests[i]! : ''),
        );
    };
    return { stage: 'outline', document: sight.document, take };
  }

  /** Only a model that does not open is in trouble. Any other fault costs one function its glance. */
  private opening(model: ModelChoice): Step | undefined {
    if (this.models.standingOf(model).device) return undefined;
    const take = async (token: CancellationToken) => {
      const reply = await this.orRefusal(this.engine.run(OPEN.inBackground, { model }, token));
      if (reply) this.models.note(model, 'refusal' in reply ? { trouble: reply.refusal } : reply);
    };
    return { stage: 'answer', take };
  }

  private orRefusal<Reply>(job: Promise<Reply>): Promise<Reply | Refused> {
    return job.catch((error: unknown) => {
      this.log.info(messageOf(error));
      return { refusal: messageOf(error) };
    });
  }

  private glancing(sight: Sight, fn: OutlinedFunction, part: keyof Glance): Step {
    const params = sight.paramsFor(fn);
    const jobs: Record<keyof Glance, (token: CancellationToken) => Promise<Glance[keyof Glance]>> = {
      answer: (token) => this.engine.run(PREDICT.inBackground, params, token),
      flip: (token) => this.engine.run(FLIP, { ...params, ...LENS_LIMITS }, token),
      heat: (token) => this.engine.run(HEAT, params, token),
    };
    const take = async (token: CancellationToken) => {
      const value = await this.orRefusal(jobs[part](token));
      if (value) Object.assign(sight.glanceAt(fn), { [part]: value });
    };
    return { stage: part, document: sight.document, take };
  }
}

function isWatched(document: TextDocument): boolean {
  return isOwnCode(document) && (setting('lenses', document.uri) || setting('heatMap', document.uri));
}
