// A worker thread's entry point: one copy of the model.
import { serve } from '../../core/threads.js';
import { loadModel, type Model, type ModelOptions } from '../../models/index.js';
import { Examiner } from './examiner.js';
import { identify } from './identity.js';
import type { Job } from './jobs.js';

const closing = new AbortController();
let model: Model | undefined;
let examiner: Examiner;

const service = {
  async open(name: string | undefined, options: ModelOptions, needs: { gradients: boolean }) {
    model = await loadModel(name, options);
    await model.warmUp(needs);
    examiner = new Examiner(model, closing.signal);
  },

  async profile(options: ModelOptions) {
    const identity = await identify(model!, options);
    const { device, gradients, note } = model!;
    return { identity, device, hasGradients: Boolean(gradients), note };
  },

  run: (job: Job) => examiner.run(job),

  async close() {
    closing.abort();
    await model?.close();
  },
};

export type AuditService = typeof service;
serve(service);
