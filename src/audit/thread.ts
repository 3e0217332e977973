// A worker thread's entry point: one copy of the model, on one core.
import {
  attackSubject,
  NoSiteError,
  predictFile,
  type AttackOptions,
  type FoundFile,
  type FunctionPrediction,
} from '../attack/index.js';
import { InputError } from '../core/errors.js';
import { readSource } from '../core/read-source.js';
import { serve } from '../core/threads.js';
import { parse, type ParsedFile } from '../languages/index.js';
import { loadModel, type Model, type ModelOptions } from '../models/index.js';
import type { Tallied } from './summary.js';

const cancellation = new AbortController();
let model: Model;
/** Jobs come grouped by file. */
let lastFile: ParsedFile | undefined;

const service = {
  async open(name: string | undefined, options: ModelOptions) {
    model = await loadModel(name, options);
    await model.warmUp();
    return model.device === 'external' ? undefined : model.device;
  },

  cancel: () => cancellation.abort(),

  predict: (file: FoundFile) => predictFile(file, model),

  /** Undefined for a function that has no site. */
  async attack(job: FunctionPrediction, options: AttackOptions): Promise<Tallied | undefined> {
    const parsed =
      lastFile?.path === job.file ? lastFile : (lastFile = await parse(await readSource(job.file)));
    const fn = parsed.functions.find(({ name, span }) => name === job.name && span.start === job.offset);
    if (!fn) throw new InputError(`${job.file}: changed during the audit`);
    try {
      const { before, after, flipped, edits, queries } = await attackSubject({ parsed, fn }, model, {
        ...options,
        signal: cancellation.signal,
      });
      return { function: fn.name, before, after, flipped, edits, queries };
    } catch (error) {
      if (error instanceof NoSiteError) return undefined;
      throw error;
    }
  },
};

export type AuditService = typeof service;
serve(service);
