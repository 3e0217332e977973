import { groupBy } from '../core/collections.js';
import { InputError } from '../core/errors.js';
import { range } from '../core/lists.js';
import { programOf } from '../languages/index.js';
import type { Model } from '../models/index.js';
import { findSites, renderFunction, type Site, type SiteOptions } from '../transforms/index.js';
import type { Subject } from './subject.js';

/** Thrown for a function that no edit of the chosen kinds applies to. */
export class NoSiteError extends InputError {}

/** A model that reads past an edit, such as a comment, reads past all of its kind. */
const TRIED_OF_A_KIND = 3;

/** The sites that accept one of the words, within the model's sight, and of a kind that the model notices. */
export function usableSites(
  subject: Subject,
  model: Model,
  words: readonly string[],
  options: SiteOptions,
): Site[] {
  const { parsed, fn } = subject;
  const { sites, refused } = findSites(parsed, fn, options);
  const place = `${parsed.path}: ${fn.name}`;
  if (!sites.length) {
    const [first] = refused;
    const why = first
      ? ` (${[first.kind, first.name].filter(Boolean).join(' of ')} is refused: ${first.reason})`
      : '';
    throw new NoSiteError(`${place} has no site for an edit of the chosen kinds${why}`);
  }
  const open = sites.filter((site) => !site.takesWord || words.some((word) => site.accepts(word)));
  if (!open.length) throw new NoSiteError(`${place} has no site at which any of the given words is legal`);

  const original = programOf(parsed, fn);
  const horizon = model.overflow(original)?.offset;
  const seen = horizon === undefined ? open : open.filter((site) => isBefore(horizon, site, subject));
  const reading = model.reading(original);
  const shows = (site: Site, choice: string | number) =>
    model.reading({ ...original, source: renderFunction(parsed, fn, [{ site, choice }]).source }) !== reading;
  const isNoticed = (site: Site) =>
    site.takesWord ? shows(site, 'someWord') : range(site.choices).some((choice) => shows(site, choice));
  const noticed = [...groupBy(seen, ({ kind }) => kind)]
    .filter(([, ofKind]) => ofKind.slice(0, TRIED_OF_A_KIND).some(isNoticed))
    .map(([kind]) => kind);
  return seen.filter(({ kind }) => noticed.includes(kind));
}

/** A name may be used above its declaration. */
function isBefore(offset: number, site: Site, { parsed, fn }: Subject): boolean {
  if (site.line <= parsed.syntax.lines.lineAt(fn.span.start + offset)) return true;
  return site.takesWord && site.occurrences.some(({ start }) => start < offset);
}
