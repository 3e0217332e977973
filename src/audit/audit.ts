import { once } from 'node:events';
import { resolve } from 'node:path';
import { untilAborted } from '../core/aborting.js';
import { counted } from '../core/counted.js';
import { InputError, ModelError } from '../core/errors.js';
import { usesGradients } from '../core/methods.js';
import { runCampaign } from './campaign.js';
import { Foreman } from './foreman.js';
import { Inputs } from './inputs/inputs.js';
import { Ledger } from './ledger.js';
import { decisiveOptions, type AuditOptions } from './options.js';
import type { Store } from './store/store.js';
import { readAudit } from './store/stored-audit.js';
import type { AuditSummary } from './summary.js';
import { Crew } from './work/crew.js';
import type { Workforce } from './work/jobs.js';

/** Attacks the functions in files, folders and data sets. If cancelled, it sums up those that were finished. */
export async function audit(paths: readonly string[], options: AuditOptions = {}): Promise<AuditSummary> {
  const { out, replay, queue, signal } = options;
  checkUsage(paths, options);
  const replayOf = replay === undefined ? undefined : (await readAudit(replay)).model;
  const inputs = await Inputs.list(paths, options);
  const store = out === undefined ? undefined : new (await import('./store/store.js')).Store(out);
  const dispatcher =
    queue === undefined ? undefined : new (await import('./queue/dispatcher.js')).Dispatcher(queue, options);
  const crew = new Crew(options);
  try {
    await store?.lock();
    const gradients = replay === undefined && usesGradients(options.method);
    const ledger = new Ledger(await untilAborted(crew.open({ gradients }), signal), options, replayOf);
    for (const message of inputs.skipped) ledger.unread.push(message);
    const { identity } = ledger.profile;
    if (dispatcher) {
      // The model was opened only to know what the workers must have.
      await crew.close();
      await untilAborted(dispatcher.open(identity), signal);
    }
    if (store) {
      const subject = { model: identity, options: decisiveOptions(options), inputs: inputs.digests };
      for await (const result of store.begin(subject, options.restart)) ledger.add(result);
      if (ledger.trials.size)
        options.onNotice?.(`resuming: ${out!} already holds ${counted(ledger.trials.size, 'result')}`);
    }
    const summary = ledger.summary(await conduct(inputs, dispatcher ?? crew, ledger, store, options));
    if (summary.complete) checkOutcome(replay === undefined ? paths : [replay], summary, ledger);
    await store?.writeReports(summary);
    return summary;
  } finally {
    await Promise.all([crew.close(), dispatcher?.close(), store?.close()]);
  }
}

/** Resolves to whether the campaign ran to its end. However it ends, no job that is still out can add to it. */
async function conduct(
  inputs: Inputs,
  workforce: Workforce,
  ledger: Ledger,
  store: Store | undefined,
  options: AuditOptions,
): Promise<boolean> {
  const ending = new AbortController();
  const signal = AbortSignal.any([ending.signal, ...(options.signal ? [options.signal] : [])]);
  if (options.signal?.aborted) return false;
  try {
    await Promise.race([
      once(signal, 'abort'),
      runCampaign(new Foreman(inputs, workforce, store, { ...options, signal }), ledger),
    ]);
    return !signal.aborted;
  } catch (error) {
    if (signal.aborted) return false;
    if (store && ledger.trials.size && (error instanceof InputError || error instanceof ModelError))
      error.message += `; ${options.out!} keeps ${counted(ledger.trials.size, 'result')}, and the same command resumes`;
    throw error;
  } finally {
    ending.abort();
  }
}

function checkUsage(paths: readonly string[], options: AuditOptions): void {
  const { replay, out, maxFlipRate = 0, violationSample = 0 } = options;
  if (replay === undefined && !paths.length)
    throw new InputError('name the files, folders or data sets to audit');
  if (replay !== undefined && paths.length)
    throw new InputError(`${paths[0]!}: a replay takes its functions from ${replay}, so it needs no paths`);
  if (replay !== undefined && out !== undefined && resolve(replay) === resolve(out))
    throw new InputError(`${out}: a replay needs a folder of its own`);
  for (const name of ['limit', 'sample'] as const) {
    const count = options[name] ?? Infinity;
    if (!(count >= 1 && count === Math.floor(count))) throw new InputError(`--${name} cannot be ${count}`);
  }
  if (!(violationSample >= 0)) throw new InputError(`--violation-sample cannot be ${violationSample}`);
  if (!(maxFlipRate >= 0 && maxFlipRate <= 1))
    throw new InputError(`--max-flip-rate runs from 0 to 1, and cannot be ${maxFlipRate}`);
}

/** An audit in which everything was skipped is a failure, not a result. */
function checkOutcome(paths: readonly string[], summary: AuditSummary, { failures }: Ledger): void {
  const [why] = summary.skipped;
  if (!summary.functions)
    throw new InputError(`${paths.join(', ')}: no functions found${why ? ` (${why})` : ''}`);
  if (!summary.attacked && summary.failed) throw new ModelError(`every attack failed (${failures[0]!})`);
}
