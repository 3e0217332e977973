// A worker thread's entry point: one copy of the model, on one core.
import {
  attackSubject,
  NoSiteError,
  predictFile,
  type AttackOptions,
  type FoundFile,
} from '../attack/index.js';
import { InputError } from '../core/errors.js';
import { readSource } from '../core/read-source.js';
import { serve } from '../core/threads.js';
import { parse, type ParsedFile } from '../languages/index.js';
import { loadModel, type Model, type ModelOptions } from '../models/index.js';
import type { Tallied } from './summary.js';

let model: Model;
/** Jobs come grouped by file. */
let lastFile: ParsedFile | undefined;

const service = {
  async open(name: string | undefined, options: ModelOptions): Promise<string> {
    model = await loadModel(name, options);
    await model.warmUp();
    return model.device;
  },

  predict: (file: FoundFile) => predictFile(file, model),

  /** Undefined for a function that has no site. */
  async attack(
    job: { file: string; name: string; line: number },
    options: AttackOptions,
  ): Promise<Tallied | undefined> {
    const parsed =
      lastFile?.path === job.file ? lastFile : (lastFile = await parse(await readSource(job.file)));
    const fn = parsed.functions.find(({ name, line }) => name === job.name && line === job.line);
    if (!fn) throw new InputError(`${job.file}: changed during the audit`);
    try {
      const { before, after, flipped, edits, queries } = await attackSubject({ parsed, fn }, model, options);
      return { function: fn.name, before, after, flipped, edits, queries };
    } catch (error) {
      if (error instanceof NoSiteError) return undefined;
      throw error;
    }
  },
};

export type AuditService = typeof service;
serve(service);
