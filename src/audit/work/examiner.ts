import { randomUUID } from 'node:crypto';
import { attack, NoSiteError } from '../../attack/index.js';
import { messageOf } from '../../core/errors.js';
import type { Program } from '../../core/source.js';
import { programOf } from '../../languages/index.js';
import { dialectOf } from '../../languages/registry.js';
import type { Model } from '../../models/index.js';
import { requireLanguage } from '../../models/require-language.js';
import type { Settings } from '../options.js';
import { sayable } from '../truth.js';
import { checkOrder } from '../violations.js';
import { replay, search, seedFor, storedProgram } from './attempts.js';
import { probesFor } from './identity.js';
import {
  nameOfMaterial,
  type CleanAnswer,
  type Code,
  type Job,
  type Material,
  type Outcome,
  type Part,
} from './jobs.js';
import { listingOf, type Listing } from './listing.js';

/** A function of the clean pass, with the answer and the outcome that are filled in for it. */
interface Asked {
  readonly material: Material;
  readonly program: Program;
  readonly answer: CleanAnswer;
  readonly outcome: Outcome;
}

/** Does an audit's jobs with one model, one at a time. */
export class Examiner {
  /** Jobs come grouped by file. */
  private last?: { code: Code; listing: Listing };

  constructor(
    private readonly model: Model,
    private readonly signal: AbortSignal,
  ) {}

  async run(job: Job): Promise<Outcome[]> {
    return job.id === undefined ? this.read(job) : [await this.attack(job.id, job.materials[0]!, job)];
  }

  private async read({ materials, settings, part }: Job): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    const asked: Asked[] = [];
    for (const material of materials) {
      const { programs, skipped } = await this.programsIn(material);
      const outcome: Outcome = { answers: programs && [], skipped };
      for (const [id, program] of partOf(programs ?? [], part)) {
        const answer = { id, truth: this.truthOf(material, program) };
        outcome.answers!.push(answer);
        // Queries may cost money, and with `--limit` most functions are never attacked.
        if (answer.truth !== undefined || settings.target !== undefined)
          asked.push({ material, program, answer, outcome });
      }
      outcomes.push(outcome);
    }
    if (asked.length) await this.predict(asked, settings);
    return outcomes;
  }

  private async programsIn(
    material: Material,
  ): Promise<{ programs?: [string, Program][]; skipped: string[] }> {
    try {
      if ('stored' in material) {
        requireLanguage(this.model, material.stored.language);
        return { programs: [[material.stored.id, storedProgram(material.stored)]], skipped: [] };
      }
      requireLanguage(this.model, dialectOf(material.file).language.id);
      const { parsed, functions, skipped } = await this.list(material);
      return {
        programs: [...functions].map(([id, fn]) => [id, programOf(parsed, fn)]),
        skipped: [...skipped],
      };
    } catch (error) {
      return { skipped: [describe(material, error)] };
    }
  }

  private async list(code: Code): Promise<Listing> {
    const { text, language } = this.last?.code.file ?? {};
    const isSame = text === code.file.text && language === code.file.language;
    if (!isSame || nameOfMaterial(this.last!.code) !== nameOfMaterial(code))
      this.last = { code, listing: await listingOf(code) };
    return this.last!.listing;
  }

  private async predict(asked: readonly Asked[], settings: Settings): Promise<void> {
    const wanted = settings.target === undefined ? undefined : this.model.normalize(settings.target);
    try {
      const programs = asked.map(({ program }) => program);
      (await this.model.predict(programs, this.signal)).forEach(({ prediction }, i) =>
        Object.assign(asked[i]!.answer, { prediction, isOnTarget: prediction === wanted || undefined }),
      );
    } catch (error) {
      // One function must not cost the others.
      if (asked.length > 1) {
        for (const one of asked) await this.predict([one], settings);
        return;
      }
      const { material, program, outcome } = asked[0]!;
      outcome.skipped.push(await this.blame(material, program, settings, error));
      outcome.isPartial = true;
    }
  }

  private async attack(id: string, material: Material, { settings, checksOrder }: Job): Promise<Outcome> {
    const { model, signal } = this;
    let program: Program | undefined;
    try {
      let result;
      if ('stored' in material) {
        program = storedProgram(material.stored);
        result = await replay(material.stored, model, settings);
      } else {
        const listing = await this.list(material);
        const subject = { parsed: listing.parsed, fn: listing.functions.get(id)! };
        program = programOf(subject.parsed, subject.fn);
        if (checksOrder)
          return {
            order: await checkOrder(subject, model, seedFor(program.source, settings), signal),
            skipped: [],
          };
        result = await search(id, material, listing, model, { ...settings, signal });
      }
      signal.throwIfAborted();
      return { result: { ...result, truth: this.truthOf(material, program) }, skipped: [], note: model.note };
    } catch (error) {
      return {
        skipped: error instanceof NoSiteError ? [] : [await this.blame(material, program, settings, error)],
      };
    }
  }

  private truthOf({ expected }: Material, { name }: Program): string | undefined {
    if (this.model.task === 'summarize') return name;
    // The model is always wrong about a label that it can never say.
    return expected && (sayable(this.model, expected) ?? expected);
  }

  /** An error is the function's own only if a plain function fares better. Else the model or the options are at fault. */
  private async blame(
    material: Material,
    program: Program | undefined,
    settings: Settings,
    error: unknown,
  ): Promise<string> {
    this.signal.throwIfAborted();
    await this.tryPlainFunction('stored' in material ? { method: 'random' } : settings);
    return describe(material, error, program?.name);
  }

  private async tryPlainFunction(settings: Settings): Promise<void> {
    // New each time, so that no cache answers for a dead model.
    const plain = probesFor(this.model)[0]!;
    const probe = { ...plain, source: `${plain.source} or "${randomUUID()}"` };
    await this.model.predict([probe], this.signal);
    if (probe.language !== 'python') return;
    const file = { path: probe.name, language: probe.language, text: probe.source };
    await attack(file, this.model, { ...settings, budget: 2 }).catch((error: unknown) => {
      if (!(error instanceof NoSiteError)) throw error;
    });
  }
}

function partOf<Item>(items: readonly Item[], { index, count }: Part = { index: 0, count: 1 }): Item[] {
  const size = Math.ceil(items.length / count);
  return items.slice(index * size, (index + 1) * size);
}

function describe(material: Material, error: unknown, name?: string): string {
  const [place, message] = [nameOfMaterial(material), messageOf(error)];
  return message.startsWith(`${place}: `) ? message : [place, name, message].filter(Boolean).join(': ');
}
