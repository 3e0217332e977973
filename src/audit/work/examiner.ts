import { randomUUID } from 'node:crypto';
import { attack, NoSiteError } from '../../attack/index.js';
import { InputError, messageOf } from '../../core/errors.js';
import type { Program } from '../../core/source.js';
import { programOf } from '../../languages/index.js';
import type { Model } from '../../models/index.js';
import type { Settings } from '../options.js';
import { checkOrder } from '../violations.js';
import { replay, search, seedFor, storedProgram } from './attempts.js';
import { PROBES } from './identity.js';
import { nameOfMaterial, type CleanAnswer, type Code, type Job, type Outcome } from './jobs.js';
import { listingOf, type Listing } from './listing.js';

type Found = readonly [id: string, program: Program];

/** Does an audit's jobs with one model, one at a time. */
export class Examiner {
  /** Jobs come grouped by file. */
  private last?: { code: Code; listing: Listing };

  constructor(
    private readonly model: Model,
    private readonly signal: AbortSignal,
  ) {}

  async run(job: Job): Promise<Outcome> {
    const { material, id } = job;
    let listing: Listing | undefined;
    try {
      if (!('stored' in material)) listing = await this.list(material);
    } catch (error) {
      return { skipped: [describe(nameOfMaterial(material), error)] };
    }
    const found: Found[] =
      'stored' in material
        ? [[material.stored.id, storedProgram(material.stored)]]
        : [...listing!.functions].map(([key, fn]) => [key, programOf(listing!.parsed, fn)]);
    if (id !== undefined)
      return this.attack(
        job,
        found.find(([key]) => key === id)!,
        listing,
      );
    const { answers, skipped } = await this.predict(job, found);
    return { answers, skipped: [...(listing?.skipped ?? []), ...skipped], isPartial: skipped.length > 0 };
  }

  private async list(code: Code): Promise<Listing> {
    const { text, language } = this.last?.code.file ?? {};
    const isSame = text === code.file.text && language === code.file.language;
    if (!isSame || nameOfMaterial(this.last!.code) !== nameOfMaterial(code))
      this.last = { code, listing: await listingOf(code) };
    return this.last!.listing;
  }

  private async predict(job: Job, found: readonly Found[]): Promise<{ answers: CleanAnswer[] } & Outcome> {
    const { target } = job.settings;
    const wanted = target === undefined ? undefined : this.model.normalize(target);
    const unanswered = found.map(([id, program]) => ({ id, truth: this.truthOf(job, program) }));
    // Queries may cost money, and with `--limit` most functions are never attacked.
    if (wanted === undefined && unanswered.every(({ truth }) => truth === undefined))
      return { answers: unanswered, skipped: [] };
    try {
      const programs = found.map(([, program]) => program);
      const answers = (await this.model.predict(programs, this.signal)).map(({ prediction }, i) => ({
        id: found[i]![0],
        prediction,
        truth: this.truthOf(job, programs[i]!),
        isOnTarget: prediction === wanted || undefined,
      }));
      return { answers, skipped: [] };
    } catch (error) {
      if (found.length === 1) return { answers: unanswered, ...(await this.blame(job, found[0]![1], error)) };
      // One function must not cost its whole file.
      const each = [];
      for (const one of found) each.push(await this.predict(job, [one]));
      return { answers: each.flatMap((one) => one.answers), skipped: each.flatMap((one) => one.skipped) };
    }
  }

  private async attack(job: Job, [id, program]: Found, listing?: Listing): Promise<Outcome> {
    const { material, settings } = job;
    const { model, signal } = this;
    try {
      if (job.checksOrder) {
        const subject = { parsed: listing!.parsed, fn: listing!.functions.get(id)! };
        return {
          order: await checkOrder(subject, model, seedFor(program.source, settings), signal),
          skipped: [],
        };
      }
      const result = await ('stored' in material
        ? replay(material.stored, model, settings)
        : search(id, material, listing!, model, { ...settings, signal }));
      signal.throwIfAborted();
      return { result: { ...result, truth: this.truthOf(job, program) }, skipped: [], note: model.note };
    } catch (error) {
      return error instanceof NoSiteError ? { skipped: [] } : this.blame(job, program, error);
    }
  }

  private truthOf({ material: { expected } }: Job, { name }: Program): string | undefined {
    if (this.model.task === 'summarize') return name;
    try {
      return expected && this.model.normalize(expected);
    } catch (error) {
      // The model can never say this label, so it is always wrong about it.
      if (error instanceof InputError) return expected;
      throw error;
    }
  }

  /** An error is the function's own only if a plain function fares better. Else the model or the options are at fault. */
  private async blame({ material, settings }: Job, { name }: Program, error: unknown): Promise<Outcome> {
    this.signal.throwIfAborted();
    await this.tryPlainFunction('stored' in material ? { method: 'random' } : settings);
    return { skipped: [describe(nameOfMaterial(material), error, name)] };
  }

  private async tryPlainFunction(settings: Settings): Promise<void> {
    // New each time, so that no cache answers for a dead model.
    const probe = { ...PROBES[0]!, source: `${PROBES[0]!.source} or "${randomUUID()}"` };
    await this.model.predict([probe], this.signal);
    const file = { path: probe.name, language: probe.language, text: probe.source };
    await attack(file, this.model, { ...settings, budget: 2 }).catch((error: unknown) => {
      if (!(error instanceof NoSiteError)) throw error;
    });
  }
}

function describe(place: string, error: unknown, name?: string): string {
  const message = messageOf(error);
  return message.startsWith(`${place}: `) ? message : [place, name, message].filter(Boolean).join(': ');
}
