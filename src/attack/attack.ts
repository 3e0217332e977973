import { isAnswer } from '../core/answers.js';
import { InputError, ModelError } from '../core/errors.js';
import { usesGradients } from '../core/methods.js';
import { Random } from '../core/random.js';
import type { AttackResult } from '../core/results.js';
import type { FunctionSelector, SourceFile } from '../core/source.js';
import { wordListOf } from '../core/word-list.js';
import { programOf } from '../languages/index.js';
import { batchSizes } from '../models/batching.js';
import type { Model } from '../models/index.js';
import { requireLanguage } from '../models/require-language.js';
import { METHODS, type Method, type Problem, type SearchSettings } from '../search/index.js';
import type { Site, SiteOptions } from '../transforms/index.js';
import { Allowance, untilStopped, type Limits } from './allowance.js';
import { confirm } from './confirm.js';
import { EditSpace } from './edit-space.js';
import { anyAnswerBut, exactly, toTheUtmost, type Goal } from './goal.js';
import { minimise } from './minimise.js';
import { observed, type Observer } from './observe.js';
import { Oracle } from './oracle.js';
import { proposalsFor } from './proposals.js';
import { RelaxedOracle } from './relaxed-oracle.js';
import { subjectOf, unseenOf, type Subject } from './subject.js';
import { usableSites } from './usable-sites.js';
import { wordsFor } from './words.js';

export interface AttackOptions extends SiteOptions, SearchSettings, Limits {
  /** The most sites edited; 1 by default. */
  readonly k?: number | 'all';
  readonly method?: Method;
  /** The prediction to reach. Without one, any change of prediction is a flip. */
  readonly target?: string;
  /** Search on after a flip, and return the edits that move the loss furthest instead of the fewest. */
  readonly keepGoing?: boolean;
  /** New names are drawn from these only, as written. */
  readonly words?: readonly string[];
  readonly seed?: number;
}

/** What only the engine's own callers ask for. */
interface InnerOptions {
  /** With `keepGoing` and no target, this has its loss raised until the model says none of its words. */
  readonly truth?: string;
  /** Takes the place of the goal that the options describe. */
  readonly goal?: Goal;
  /** Usable sites, to search in place of all that the options give. */
  readonly among?: readonly Site[];
  /** Watches the search, and changes nothing in it. */
  readonly onIteration?: Observer;
}

/** Searches for edits that leave a function's behaviour alone and change the model's answer. */
export async function attack(
  file: SourceFile,
  model: Model,
  options: AttackOptions & FunctionSelector = {},
): Promise<AttackResult> {
  return attackSubject(await subjectOf(file, options), model, options);
}

export async function attackSubject(
  subject: Subject,
  model: Model,
  options: AttackOptions & InnerOptions,
): Promise<AttackResult> {
  const { parsed, fn } = subject;
  requireLanguage(model, parsed.language.id, parsed.path);
  const { k = 1, seed = 0, onIteration } = options;
  if (k !== 'all' && !(Number.isInteger(k) && k > 0)) {
    throw new InputError(`k must be a positive whole number or "all", not ${k}`);
  }
  const target = options.target === undefined ? undefined : model.normalize(options.target);
  const truth =
    target === undefined && options.truth !== undefined ? model.normalize(options.truth) : undefined;
  // Before the clock starts, so that a first attack has as much time as any other.
  await model.warmUp({ gradients: usesGradients(options.method) });
  // A command may load its model only when it is first asked. Its answer is kept.
  if (model.device === 'external') await model.predict([programOf(parsed, fn)], options.signal);
  const method = methodFor(model, options.method);
  const allowance = new Allowance(options);
  const { words, hints } = wordsFor(parsed.language, options.words, target);
  const sites = options.among ?? usableSites(subject, model, words, options);
  const space = new EditSpace(parsed, fn, sites, wordListOf(words));

  const original = (await model.predict([space.original], options.signal))[0]!;
  if (!isAnswer(original.prediction))
    throw new ModelError(
      `${model.name}: its reply on ${fn.name} starts with none of the labels; check the prompt`,
    );
  const wish = target === undefined ? anyAnswerBut(original.prediction) : exactly(target);
  const goal = options.goal ?? (options.keepGoing ? toTheUtmost(wish, truth) : wish);
  const before = { ...original, loss: (await model.score([space.original], goal.answer))[0]!.loss };

  const oracle = new Oracle(space, model, goal, allowance);
  const problem: Problem = {
    sites: space.searchSites,
    wordLengths: space.wordList.lengths,
    spellings: space.wordList.spellings,
    hints,
    k: k === 'all' ? space.sites.length : k,
    random: new Random(seed),
    guide: goal.guide,
    relaxed:
      model.gradients &&
      new RelaxedOracle(space, model.gradients, goal, allowance, batchSizes(model.device).most),
    proposals:
      model.generator &&
      proposalsFor(space, model.generator, goal.direction > 0 ? goal.answer : before.prediction),
    fits(candidate, move) {
      // A candidate of thousands of edits takes seconds to put together.
      allowance.stopIfLate();
      return space.fits(candidate, move);
    },
    score: (candidates) => oracle.score(candidates),
  };
  const stopped = goal.isMetBy(before.prediction)
    ? 'finished'
    : await search(
        method,
        onIteration ? observed(problem, goal, allowance, onIteration) : problem,
        options,
        oracle,
      );

  const best =
    oracle.flip ?? (oracle.closest && (await confirm(space, model, goal, oracle.closest.candidate)));
  const after = best?.verdict ?? before;
  return {
    function: fn.name,
    line: fn.line,
    before,
    after,
    flipped: goal.isMetBy(after.prediction),
    stopped,
    ...(best?.variant ?? { edits: [], source: parsed.text }),
    unseen: unseenOf(subject, model, space.original),
    note: model.note,
    queries: allowance.queries,
    seconds: allowance.seconds,
    model: model.name,
    method,
    device: model.device,
  };
}

function methodFor({ name, gradients, generator, note }: Model, asked: Method = 'auto'): Method {
  if (!Object.hasOwn(METHODS, asked)) throw new InputError(`unknown method: ${asked}`);
  if (asked === 'learned' && !generator)
    throw new InputError(`${name} has no generator; \`misnomer train-generator\` makes one for --generator`);
  if (gradients || !usesGradients(asked)) return asked;
  if (asked === 'auto') return 'black-box';
  const why = note ? ` (${note})` : '';
  throw new InputError(`${asked} needs gradients, which ${name} does not give${why}; use black-box`);
}

async function search(
  method: Method,
  problem: Problem,
  settings: SearchSettings,
  oracle: Oracle,
): Promise<AttackResult['stopped']> {
  if (!problem.sites.length) return 'unnoticed';
  const stopped = await untilStopped(METHODS[method](problem, settings));
  // A budget too small for the method still buys an attempt.
  if (stopped === 'budget' && !oracle.closest) await untilStopped(METHODS.random(problem, {}));
  return oracle.flip ? minimise(oracle) : stopped;
}
