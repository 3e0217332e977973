import { createHash, hash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import type { FoundFile } from '../../attack/source-files.js';
import { InputError } from '../../core/errors.js';
import { parseJson } from '../../core/read-json.js';
import { decodeSource, fileError } from '../../core/read-source.js';
import type { AuditOptions } from '../options.js';
import { StoredResult } from '../result.js';
import { linesOf, readLine, type LinePlace } from '../store/lines.js';
import { readAudit, resultsIn } from '../store/stored-audit.js';
import type { Material } from '../work/jobs.js';
import { expectedFor, isDataSet, isOtherDataSet, readRecord } from './data-set.js';
import { findInputs, whyNoInputs } from './find.js';
import { isMinified, originalsOf } from './redundant.js';

/** For a source file, or one line of a data set. */
const MOST_BYTES = 20_000_000;

/** A source file, a record of a data set or a result to replay. Its text stays on the disk until it is needed. */
export interface Unit {
  readonly path: string;
  readonly place?: LinePlace;
  readonly digest: string;
  readonly bytes: number;
  /** The message for a file that is known to add nothing. */
  readonly passedOver?: string;
}

export const nameOf = ({ path, place }: Pick<Unit, 'path' | 'place'>) =>
  place ? `${path}:${place.line}` : path;

const digestOf = (bytes: Uint8Array) => hash('sha256', bytes, 'buffer').toString('base64url', 0, 12);
const tooLarge = (name: string) => `${name}: larger than the limit of ${MOST_BYTES / 1e6} MB`;

/** All that an audit reads, as it was when the audit began. */
export class Inputs {
  readonly units: Unit[] = [];
  readonly digests: Record<string, string> = {};
  readonly skipped: string[] = [];
  /** The functions of a file are asked for one after another. */
  private last?: { unit: Unit; material: Promise<Material> };

  private constructor(private readonly options: AuditOptions) {}

  static async list(paths: readonly string[], options: AuditOptions): Promise<Inputs> {
    if (options.replay !== undefined) {
      const labelMap =
        options.labelMap ?? ((await readAudit(options.replay)).options.labelMap as AuditOptions['labelMap']);
      return new Inputs({ ...options, labelMap }).addFlips(options.replay);
    }
    const inputs = new Inputs(options);
    const found = await findInputs(paths, options);
    const originals = await originalsOf(found.map(({ path }) => path));
    for (const file of found) {
      options.signal?.throwIfAborted();
      const { path } = file;
      try {
        const units = await inputs.unitsOf(file);
        const original = originals.get(path);
        const passedOver = original && `${path}: a link to ${original}, which is read only once`;
        inputs.add(path, passedOver ? units.map((unit) => ({ ...unit, passedOver })) : units);
      } catch (error) {
        inputs.skipped.push(fileError(path, error).message);
      }
    }
    if (paths.length && !found.length) inputs.skipped.push(await whyNoInputs(paths, options));
    return inputs;
  }

  /** Throws an InputError for a unit that cannot be used, or is no longer what it was. */
  load(unit: Unit): Promise<Material> {
    if (this.last?.unit !== unit) this.last = { unit, material: this.read(unit) };
    return this.last.material;
  }

  private async read(unit: Unit): Promise<Material> {
    const { path, place } = unit;
    const bytes = await (place ? readLine(path, place) : readFile(path)).catch((error: unknown) =>
      Promise.reject(fileError(path, error)),
    );
    if (digestOf(bytes) !== unit.digest) throw new InputError(`${nameOf(unit)}: changed during the audit`);
    const source = decodeSource(nameOf(unit), bytes);
    if (!place) return { file: source };
    if (this.options.replay !== undefined) {
      const stored = parseJson(source.path, source.text, StoredResult);
      return { stored, expected: expectedFor(stored.label, this.options) };
    }
    const { label, ...code } = readRecord(source, this.options);
    return { file: { path, ...code }, record: place.line, label, expected: expectedFor(label, this.options) };
  }

  private add(path: string, units: readonly Unit[]): void {
    const digest = createHash('sha256');
    for (const unit of units) {
      this.units.push(unit);
      digest.update(`${unit.place?.line ?? 0} ${unit.digest}\n`);
    }
    this.digests[path] = digest.digest('hex').slice(0, 24);
  }

  private async unitsOf({ path, named }: FoundFile): Promise<Unit[]> {
    const status = await stat(path);
    if (!status.isFile()) throw new Error('not a regular file, which could be read twice');
    if (isDataSet(path)) return this.recordsOf(path);
    if (isOtherDataSet(path)) throw new Error('a data set must be uncompressed JSON Lines, named .jsonl');
    if (status.size > MOST_BYTES) {
      this.skipped.push(tooLarge(path));
      return [];
    }
    const bytes = await readFile(path);
    const passedOver =
      !named && isMinified(bytes) ? `${path}: minified; name the file itself to use it` : undefined;
    return [{ path, digest: digestOf(bytes), bytes: bytes.length, passedOver }];
  }

  private async recordsOf(path: string): Promise<Unit[]> {
    const units: Unit[] = [];
    for await (const { place, bytes } of linesOf(path, MOST_BYTES)) {
      if (place.length > MOST_BYTES) this.skipped.push(tooLarge(nameOf({ path, place })));
      else if (bytes.toString().trim())
        units.push({ path, place, digest: digestOf(bytes), bytes: place.length });
    }
    return units;
  }

  /** Sorted, so that a draw does not depend on the order in which the other audit's threads finished. */
  private async addFlips(folder: string): Promise<this> {
    const results = resultsIn(folder);
    const { path } = results;
    const flips = new Map<string, Unit>();
    for await (const { entry, place } of results.entries()) {
      if (!entry.flipped) continue;
      flips.set(entry.id, {
        path,
        place,
        digest: digestOf(await readLine(path, place)),
        bytes: place.length,
      });
    }
    if (!flips.size) throw new InputError(`${folder}: holds no flip to replay`);
    this.add(
      path,
      [...flips.keys()].sort().map((id) => flips.get(id)!),
    );
    return this;
  }
}
