import { landscapeOf } from '../attack/index.js';
import {
  dependencesOf,
  Inspection,
  lossMap,
  nextFlip,
  revise,
  takeApart,
  trace,
  withAnswers,
} from '../attack/inspect/index.js';
import {
  DEPENDENCES,
  type Inspected,
  LANDSCAPE,
  LOSS_MAP,
  NEXT_FLIP,
  REVISE,
  SEARCH,
  SWAP_ANSWERS,
  TAKE_APART,
} from '../protocol/inspection.js';
import type { JobServer } from './job-server.js';
import type { ModelShelf } from './model-shelf.js';
import { findSubject } from './parses.js';
import { textChanges } from './text-changes.js';

/** A search by single queries makes iterations faster than a chart can be drawn. */
const MS_BETWEEN_CHARTS = 200;

export function serveInspection(jobs: JobServer, models: ModelShelf): void {
  async function inspect(params: Inspected, signal: AbortSignal): Promise<Inspection> {
    const { file, selector, model, prediction, ...settings } = params;
    const subject = await findSubject(file, selector);
    return new Inspection(subject, await models.get(model), { ...settings, signal }, prediction);
  }

  jobs.serve(TAKE_APART, async (params, signal) => takeApart(await inspect(params, signal), params.variant));

  jobs.serve(REVISE, async (params, signal) => {
    const revised = await revise(await inspect(params, signal), params.edits);
    if ('faults' in revised) return revised;
    return { ...revised, changes: textChanges(params.file.text, revised.source) };
  });

  jobs.serve(NEXT_FLIP, async (params, signal) => {
    return (await nextFlip(await inspect(params, signal), params.known, params.attempt)) ?? null;
  });

  jobs.serve(LANDSCAPE, async ({ file, selector, model }, signal, report) => {
    const subject = await findSubject(file, selector);
    for await (const grid of landscapeOf(subject, await models.get(model), { signal })) report(grid);
    return null;
  });

  jobs.serve(LOSS_MAP, async (params, signal, report) => {
    for await (const map of lossMap(await inspect(params, signal), params.found)) report(map);
    return null;
  });

  jobs.serve(SEARCH, async (params, signal, report) => {
    let reported = -Infinity;
    const whole = await trace(await inspect(params, signal), params.method, (iterations) => {
      if (performance.now() - reported < MS_BETWEEN_CHARTS) return;
      reported = performance.now();
      report([...iterations]);
    });
    report(whole);
    return null;
  });

  jobs.serve(DEPENDENCES, async ({ file, selector }, _signal, report) => {
    report(dependencesOf(await findSubject(file, selector)));
    return null;
  });

  jobs.serve(SWAP_ANSWERS, async (params, signal, report) => {
    const inspection = await inspect(params, signal);
    report(await withAnswers(inspection, dependencesOf(inspection.space)));
    return null;
  });
}
