// The functions to train on and to test on. They stay on the disk until a round needs them.
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { NoSiteError } from '../attack/index.js';
import type { Subject } from '../attack/subject.js';
import { Inputs, type Unit } from '../audit/inputs/inputs.js';
import type { Code } from '../audit/work/jobs.js';
import { listingOf } from '../audit/work/listing.js';
import { groupBy } from '../core/collections.js';
import { InputError } from '../core/errors.js';
import { Random } from '../core/random.js';
import type { Program } from '../core/source.js';
import { programOf } from '../languages/index.js';
import { splitPath, summaryPath } from '../training/corpus/format.js';
import type { Split } from '../training/corpus/project.js';
import type { HardenOptions } from './options.js';

export interface Sample extends Subject {
  readonly program: Program;
  /** As the data writes it. */
  readonly label?: string;
  /** The answer that the label calls for. */
  readonly expected?: string;
}

/** A record, or one function of a source file. */
interface Entry {
  readonly inputs: Inputs;
  readonly unit: Unit;
  readonly id?: string;
}

const HELD_OUT_SHARE = 0.1;
/** With fewer files than this, functions are held out and not whole files. */
const FEWEST_FILES = 10;

/** Functions in a seeded order. */
export class Data {
  private constructor(
    private readonly entries: readonly Entry[],
    /** One message for each file, record or function that was left out. */
    readonly skipped: Set<string>,
  ) {}

  static async open(paths: readonly string[], options: HardenOptions, seed: number) {
    const skipped = new Set<string>();
    const digests: string[] = [];
    const examples = options.examples && resolve(options.examples);
    const list = async (from: readonly string[], split: Split) => {
      const entries: Entry[][] = [];
      for (const inputs of await inputsOf(from, split, options)) {
        // A run that resumes may find its own examples among the data.
        const used = new Set(Object.keys(inputs.digests).filter((path) => resolve(path) !== examples));
        for (const path of used) digests.push(inputs.digests[path]!);
        entries.push(await entriesOf(inputs, used, skipped));
      }
      return entries.flat();
    };
    const all = await list(paths, 'train');
    const given = await list(options.heldOut ?? paths.filter(isCorpus), 'validation');
    if (options.heldOut && !given.length) throw noFunction(options.heldOut, skipped);
    const random = new Random(seed);
    const { training, heldOut } = given.length ? { training: all, heldOut: given } : divide(all, random);
    if (!all.length) throw noFunction(paths, skipped);
    if (!training.length)
      throw new InputError(`${paths.join(', ')}: one function is too few to train and test on`);
    return {
      training: new Data(training, skipped),
      heldOut: new Data(heldOut, skipped).shuffled(seed),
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

const isCorpus = (path: string) => existsSync(summaryPath(path)) && existsSync(splitPath(path, 'train'));

function inputsOf(paths: readonly string[], split: Split, options: HardenOptions): Promise<Inputs[]> {
  const { codeField, labelField, languageField, language, labelMap } = options;
  return Promise.all([
    Inputs.list(
      paths.filter(isCorpus).map((corpus) => splitPath(corpus, split)),
      { codeField: 'source' },
    ),
    Inputs.list(
      paths.filter((path) => !isCorpus(path)),
      { codeField, labelField, languageField, language, labelMap },
    ),
  ]);
}

async function entriesOf(inputs: Inputs, used: ReadonlySet<string>, skipped: Set<string>): Promise<Entry[]> {
  for (const message of inputs.skipped) skipped.add(message);
  const entries: Entry[] = [];
  for (const unit of inputs.units.filter(({ path }) => used.has(path))) {
    if (unit.place) entries.push({ inputs, unit });
    else
      for (const id of (await samplesOf({ inputs, unit }, skipped)).keys())
        entries.push({ inputs, unit, id });
  }
  return entries;
}

async function samplesOf({ inputs, unit }: Entry, skipped: Set<string>): Promise<Map<string, Sample>> {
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

/** The functions of one file are much alike, so they stay on one side. */
function divide(entries: readonly Entry[], random: Random) {
  const files = [...groupBy(entries, ({ unit }) => unit).values()];
  const groups = random.shuffled(files.length < FEWEST_FILES ? entries.map((entry) => [entry]) : files);
  const count = Math.ceil(HELD_OUT_SHARE * groups.length);
  return { heldOut: groups.slice(0, count).flat(), training: groups.slice(count).flat() };
}
