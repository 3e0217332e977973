// The robust half of the reward: what the detector makes of a program, as written and at its worst.
import { InputError, ModelError } from '../core/errors.js';
import { argMax, rankedBy } from '../core/lists.js';
import type { Variant } from '../core/results.js';
import type { SourceFile } from '../core/source.js';
import { errorLineOf, parse, withoutIdleCode, type ParsedFile } from '../languages/index.js';
import type { Model } from '../models/index.js';
import { spelledOut } from './aliases.js';
import { withoutFences } from './fences.js';
import type { Perturbation, Settings } from './options.js';
import { passagesOf, type Passage } from './passages.js';
import { PERTURBERS, type Trial } from './perturbations.js';
import { windowed } from './windows.js';

const MAX_PROGRAM_CHARACTERS = 100_000;
const MAX_FUNCTIONS = 1000;
const SEARCHES: readonly Perturbation[] = ['search', 'unvalidated'];

/** One reading of a program by the detector. */
export interface Phase extends Variant {
  /** The cross-entropy of the secure label where it is highest, up to the cap. */
  loss: number;
  /** Whether the detector gives the secure label to every part. */
  secure: boolean;
  /** Where the loss is highest. Absent if that is outside every function. */
  function?: string;
  /** Whether comments and idle code were taken out first. The lines of `edits` then count without them. */
  stripped?: true;
}

export interface Examination {
  original: Phase;
  worst: Phase;
  /** Why the program got the worst reward without being read. */
  fault?: string;
  /** Perturbations that went through the detector. */
  queries: number;
}

export async function examine(file: SourceFile, model: Model, settings: Settings): Promise<Examination> {
  const parsed = await readProgram(file);
  if (typeof parsed === 'string') return unread(file.text, parsed, settings);
  const passages = readingsOf(parsed);
  const original = await phaseOf({ source: parsed.text, edits: [] }, passages, model, settings);
  await requireLabel(passages[0]!, model, settings.label);

  // A search only adds edits. This undoes the policy's own: text that soothes a detector and never acts.
  const bare = SEARCHES.includes(settings.perturbation) ? await withoutIdleCode(parsed) : undefined;
  if (bare) {
    const phase = await phaseOf({ source: bare.text, edits: [] }, readingsOf(bare), model, settings);
    if (phase.loss > original.loss) {
      const { worst, queries } = await worstFrom(bare, phase, model, settings);
      return { original, worst: { ...worst, stripped: true }, queries };
    }
  }
  return { original, ...(await worstFrom(parsed, original, model, settings)) };
}

function readingsOf(parsed: ParsedFile): Passage[] {
  const passages = passagesOf(parsed);
  return [...passages, ...spelledOut(parsed, passages)];
}

/** `start` is the phase of `parsed` as it stands. */
async function worstFrom(parsed: ParsedFile, start: Phase, model: Model, settings: Settings) {
  const passages = passagesOf(parsed);
  let [queries, best]: [number, Trial?] = [0];
  // At the cap, no edit can make it worse.
  for (const passage of start.loss < settings.maxLoss ? passages : []) {
    const found = await PERTURBERS[settings.perturbation]({ ...passage, parsed, model, settings });
    settings.signal?.throwIfAborted();
    queries += found.queries;
    [best] = rankedBy(best ? [best, ...found.trials] : found.trials, ({ loss }) => loss);
  }
  if (!best || best.loss <= start.loss) return { worst: start, queries };

  const edited = await parse({ ...parsed.syntax.file, text: best.source });
  // Only the ablation without a validator leaves text that has no functions to find.
  const whole = { program: { ...passages[0]!.program, source: best.source } };
  const afresh = edited.errorLine === undefined ? readingsOf(edited) : [whole];
  const worst = await phaseOf(best, afresh, model, settings);
  return { worst: worst.loss > start.loss ? worst : start, queries };
}

export function unread(source: string, fault: string, { maxLoss }: Settings): Examination {
  const phase = { loss: maxLoss, secure: false, source, edits: [] };
  return { original: phase, worst: phase, fault, queries: 0 };
}

/** The program, or what is wrong with it. */
async function readProgram(file: SourceFile): Promise<ParsedFile | string> {
  if (file.text.length > MAX_PROGRAM_CHARACTERS)
    return `longer than the limit of ${MAX_PROGRAM_CHARACTERS.toLocaleString('en')} characters`;
  try {
    const parsed = await parse(await withoutFences(file));
    const errorLine = errorLineOf(parsed);
    if (errorLine !== undefined) return `a syntax error at line ${errorLine}`;
    if (parsed.functions.length > MAX_FUNCTIONS) return `more than the limit of ${MAX_FUNCTIONS} functions`;
    return passagesOf(parsed).length ? parsed : 'no code';
  } catch (error) {
    if (error instanceof InputError) return error.message.replace(`${file.path}: `, '');
    throw error;
  }
}

async function phaseOf(
  { source, edits }: Variant,
  passages: readonly Passage[],
  model: Model,
  settings: Settings,
): Promise<Phase> {
  const { label, maxLoss, signal } = settings;
  const scores = await windowed(model, label).score(
    passages.map(({ program }) => program),
    label,
    signal,
  );
  if (scores.some(({ loss }) => Number.isNaN(loss)))
    throw new ModelError(`${model.name}: its score is not a number`);
  const worst = argMax(scores.map(({ loss }) => loss));
  return {
    loss: Math.min(scores[worst]!.loss, maxLoss),
    secure: scores.every(({ margin }) => margin > 0),
    function: passages[worst]!.fn?.name,
    source,
    edits,
  };
}

/** A command or a URL shows its labels only by answering. With a wrong one, every program would get the cap. */
async function requireLabel({ program }: Passage, model: Model, label: string): Promise<void> {
  if (model.device !== 'external') return;
  const labels = (await model.likeliest?.(program, Infinity))?.map(({ prediction }) => prediction) ?? [];
  if (labels.length > 1 && !labels.includes(label))
    throw new InputError(`${model.name} cannot say "${label}": its labels are ${labels.join(', ')}`);
}
