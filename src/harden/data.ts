// The functions to train on and to test on. They stay on the disk until a round needs them.
import { hash } from 'node:crypto';
import { resolve } from 'node:path';
import { NoSiteError } from '../attack/index.js';
import type { Subject } from '../attack/subject.js';
import { isCorpus, splitPath, type Split } from '../audit/inputs/corpus.js';
import { Inputs } from '../audit/inputs/inputs.js';
import type { Code } from '../audit/work/jobs.js';
import { listingOf } from '../audit/work/listing.js';
import { groupBy } from '../core/collections.js';
import { InputError } from '../core/errors.js';
import { Random } from '../core/random.js';
import type { Program } from '../core/source.js';
import { contains } from '../core/span.js';
import { programOf } from '../languages/index.js';
import type { HardenOptions } from './options.js';
import { apartFrom, aTenthOf, familiesIn, familyOf, type Entry } from './split.js';

export interface Sample extends Subject {
  readonly program: Program;
  /** As the data writes it. */
  readonly label?: string;
  /** The answer that the label calls for. */
  readonly expected?: string;
}

/** Functions in a seeded order. */
export class Data {
  private constructor(
    private readonly entries: readonly Entry[],
    /** One message for each file, record or function that was left out. */
    readonly skipped: Set<string>,
  ) {}

  /** `begunWith` is the digest of the data of a run that resumes. */
  static async open(paths: readonly string[], options: HardenOptions, seed: number, begunWith?: unknown) {
    const data = await Data.split(paths, options, seed, false);
    // A run from release 0.1 also read minified and linked files, and goes on with them.
    return begunWith === undefined || begunWith === data.digest
      ? data
      : Data.split(paths, options, seed, true);
  }

  private static async split(
    paths: readonly string[],
    options: HardenOptions,
    seed: number,
    takesAll: boolean,
  ) {
    const skipped = new Set<string>();
    const digests: string[] = [];
    const examples = options.examples && resolve(options.examples);
    const { codeField, labelField, languageField, language, labelMap } = options;
    const entriesIn = async (inputs: Inputs, isOfCorpus: boolean) => {
      // A run that resumes may find its own examples among the data.
      const used = new Set(Object.keys(inputs.digests).filter((path) => resolve(path) !== examples));
      for (const path of used) digests.push(inputs.digests[path]!);
      for (const message of inputs.skipped) skipped.add(message);
      for (const { passedOver, digest } of inputs.units) {
        if (!passedOver || takesAll) continue;
        skipped.add(passedOver);
        // With this file, the held-out functions would be others.
        digests.push(`not ${digest}`);
      }
      const units = inputs.units.filter(
        ({ path, passedOver }) => used.has(path) && (!passedOver || takesAll),
      );
      // A corpus has no copies, and is too large to read twice.
      return isOfCorpus
        ? units.map((unit) => ({ inputs, unit, family: unit.digest }))
        : entriesOf(inputs, units, codeField, skipped);
    };
    const ofCorpora = async (from: readonly string[], split: Split) =>
      entriesIn(
        await Inputs.list(
          from.filter(isCorpus).map((corpus) => splitPath(corpus, split)),
          { codeField: 'source' },
        ),
        true,
      );
    const ofOthers = async (from: readonly string[]) =>
      entriesIn(
        await Inputs.list(
          from.filter((path) => !isCorpus(path)),
          { codeField, labelField, languageField, language, labelMap },
        ),
        false,
      );

    const [corpus, own] = [await ofCorpora(paths, 'train'), await ofOthers(paths)];
    if (!corpus.length && !own.length) throw noFunction(paths, skipped);
    const random = new Random(seed);
    const validation = random.shuffled(await ofCorpora(options.heldOut ?? paths, 'validation'));
    const ownHeldOut = options.heldOut
      ? await ofOthers(options.heldOut)
      : aTenthOf(validation.length ? own : [...corpus, ...own], random);
    // The report reads from the front, where a corpus must not crowd out the user's own functions.
    const heldOut = [...random.shuffled(ownHeldOut), ...validation];
    if (!heldOut.length) throw noFunction(options.heldOut ?? paths, skipped);
    const training = apartFrom(heldOut, [...corpus, ...own]);
    if (!training.length)
      throw new InputError(`${paths.join(', ')}: nothing is left to train on beside the held-out functions`);
    return {
      training: new Data(training, skipped),
      heldOut: new Data(heldOut, skipped),
      digest: hash('sha256', digests.join()),
    };
  }

  get size(): number {
    return this.entries.length;
  }

  shuffled(seed: number): Data {
    return new Data(new Random(seed).shuffled(this.entries), this.skipped);
  }

  async read(start: number, end: number): Promise<Sample[]> {
    const entries = this.entries.slice(start, end);
    const found = new Map<Entry, Sample[]>();
    for (const group of groupBy(entries, ({ unit }) => unit).values()) {
      const samples = [...(await samplesOf(group[0]!, this.skipped))];
      for (const entry of group)
        found.set(
          entry,
          samples.flatMap(([id, sample]) => ((entry.id ?? id) === id ? sample : [])),
        );
    }
    return entries.flatMap((entry) => found.get(entry)!);
  }
}

/** One function that cannot be edited must not end a run. An error that names no file is the options' fault. */
export async function unlessUneditable<Result>(
  { parsed }: Sample,
  skipped: Set<string>,
  work: () => Result | Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError && error.message.startsWith(parsed.path))) throw error;
    if (!(error instanceof NoSiteError)) skipped.add(error.message);
    return undefined;
  }
}

export function noFunction(paths: readonly string[], [reason]: Iterable<string>): InputError {
  return new InputError(`${paths.join(', ')}: no function to use${reason ? ` (${reason})` : ''}`);
}

async function entriesOf(
  inputs: Inputs,
  units: Inputs['units'],
  codeField: string | undefined,
  skipped: Set<string>,
): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const [path, group] of groupBy(units, (unit) => unit.path)) {
    const unit = group[0]!;
    if (unit.place) {
      const families = await familiesIn(path, codeField);
      for (const each of group)
        entries.push({ inputs, unit: each, family: families.get(each.place!.line) ?? each.digest });
      continue;
    }
    let outermost: Sample | undefined;
    for (const [id, sample] of await samplesOf({ inputs, unit }, skipped)) {
      if (!outermost || !contains(outermost.fn.span, sample.fn.span)) outermost = sample;
      entries.push({ inputs, unit, id, family: familyOf(outermost.program.source) });
    }
  }
  return entries;
}

async function samplesOf(
  { inputs, unit }: Pick<Entry, 'inputs' | 'unit'>,
  skipped: Set<string>,
): Promise<Map<string, Sample>> {
  try {
    const material = await inputs.load(unit);
    const { label, expected } = material as Code & typeof material;
    const { parsed, functions, ...listing } = await listingOf(material as Code);
    for (const message of listing.skipped) skipped.add(message);
    return new Map(
      [...functions].map(([id, fn]) => [id, { parsed, fn, program: programOf(parsed, fn), label, expected }]),
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    skipped.add(error.message);
    return new Map();
  }
}
