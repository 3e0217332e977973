// The ways to look for a passage's worst perturbation: the search, and the paper's ablations of it.
import { furthestFrom } from '../attack/goal.js';
import { attackSubject, NoSiteError } from '../attack/index.js';
import { wordsFor } from '../attack/words.js';
import type { Kind } from '../core/kinds.js';
import { range } from '../core/lists.js';
import { Random } from '../core/random.js';
import type { Variant } from '../core/results.js';
import { parse, programOf, type ParsedFile } from '../languages/index.js';
import type { Model } from '../models/index.js';
import { findSites, validate } from '../transforms/index.js';
import type { Perturbation, Settings } from './options.js';
import type { Passage } from './passages.js';
import { windowed } from './windows.js';

/** An edited file, and the passage's loss in it. */
export interface Trial extends Variant {
  readonly loss: number;
}

export interface Target extends Passage {
  readonly parsed: ParsedFile;
  readonly model: Model;
  readonly settings: Settings;
}

type Perturber = (target: Target) => Promise<{ trials: Trial[]; queries: number }>;

const FIXED_EDITS: readonly (readonly [Kind, string | number])[] = [
  ['rename-local', 'tmp'],
  ['alias-parameter', 'arg'],
  ['insert-comment', 'todo'],
  ['insert-dead-code', 'unused'],
  ['whitespace', 0],
];
const WORD = /[\p{L}_][\p{L}\p{N}_]*/gu;
const NOTHING = { trials: [], queries: 0 };

export const PERTURBERS: Record<Perturbation, Perturber> = {
  search,
  async unvalidated(target) {
    const [proved, reckless] = [await search(target), await replaceAnyWord(target)];
    return { trials: [...proved.trials, ...reckless.trials], queries: proved.queries + reckless.queries };
  },
  fixed,
  none: () => Promise.resolve(NOTHING),
};

async function search(target: Target) {
  const { parsed, fn, program, model, settings } = target;
  if (!fn) return appendComment(target);
  const { label, k, budget, seed, kinds, signal } = settings;
  try {
    const reader = model.overflow(program) ? windowed(model, label) : model;
    const options = { goal: furthestFrom(label), k, budget, seed, kinds, signal };
    const { source, edits, after, queries, stopped } = await attackSubject({ parsed, fn }, reader, options);
    if (stopped !== 'unnoticed') return { trials: [{ source, edits, loss: after.loss }], queries };
  } catch (error) {
    if (!(error instanceof NoSiteError)) throw error;
  }
  return appendComment(target);
}

/** Code without a site must not escape the search, and any code can end in a comment. */
async function appendComment(target: Target) {
  const { parsed, fn, program, settings } = target;
  if (settings.kinds?.includes('insert-comment') === false) return NOTHING;
  const { text, language, syntax } = parsed;
  const end = fn?.span.end ?? text.trimEnd().length;
  if (syntax.lines.endOfLine(end) !== end) return NOTHING;
  const gap = fn ? '  ' : syntax.lines.lineEndAt(end);
  const random = new Random(settings.seed);
  const drafts = range(settings.budget).map(() => {
    const to = random.pick(wordsFor(language).words);
    const comment = `${gap}${language.snippets.lineComment} ${to}`;
    return {
      passage: program.source + comment,
      source: text.slice(0, end) + comment + text.slice(end),
      edits: [{ kind: 'insert-comment' as const, line: syntax.lines.lineAt(end), to, proven: true }],
    };
  });
  const isSound =
    drafts[0] && (await parse({ ...syntax.file, text: drafts[0].source })).errorLine === undefined;
  return isSound ? scored(drafts, target) : NOTHING;
}

async function fixed(target: Target) {
  const { parsed, fn } = target;
  if (!fn) return NOTHING;
  const { sites } = findSites(parsed, fn, target.settings);
  const drafts: Draft[] = [];
  for (const [kind, choice] of FIXED_EDITS) {
    const site = sites.find((one) => one.kind === kind && (!one.takesWord || one.accepts(String(choice))));
    const checked = site && (await validate(parsed, [{ site, choice }]));
    if (checked?.valid)
      drafts.push({ ...checked.variant, passage: programOf(checked.parsed, checked.locate(fn)).source });
  }
  return scored(drafts, target);
}

/** A rename that knows no syntax: keywords, attributes and the words in strings are all fair game. */
async function replaceAnyWord(target: Target) {
  const { parsed, fn, program, settings } = target;
  if (!fn) return NOTHING;
  const random = new Random(settings.seed);
  const present = [...new Set(program.source.match(WORD))];
  const drafts = range(settings.budget).map(() => {
    const [from, to] = [random.pick(present), random.pick(wordsFor(parsed.language).words)];
    const passage = program.source.replace(WORD, (word) => (word === from ? to : word));
    return {
      passage,
      source: parsed.text.slice(0, fn.span.start) + passage + parsed.text.slice(fn.span.end),
      edits: [{ kind: 'rename-local' as const, line: fn.line, from, to, proven: false }],
    };
  });
  return scored(drafts, target);
}

type Draft = Variant & { passage: string };

async function scored(drafts: readonly Draft[], { program, model, settings: { label, signal } }: Target) {
  const programs = drafts.map(({ passage }) => ({ ...program, source: passage }));
  const scores = await windowed(model, label).score(programs, label, signal);
  return {
    trials: drafts.map(({ source, edits }, i) => ({ source, edits, loss: scores[i]!.loss })),
    queries: drafts.length,
  };
}
