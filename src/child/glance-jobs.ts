import { hash } from 'node:crypto';
import { NoSiteError } from '../attack/index.js';
import { sensitivities } from '../attack/sensitivity.js';
import type { Subject } from '../attack/subject.js';
import { RENAME_KINDS } from '../core/kinds.js';
import type { FunctionSelector } from '../core/source.js';
import { analyse, type FunctionInfo, type ParsedFile, programOf } from '../languages/index.js';
import {
  FLIP,
  flipOf,
  HEAT,
  type LineRange,
  meets,
  OUTLINE,
  type OutlinedFunction,
  PREDICT,
  SITES,
  VARIABLE,
  type Variable,
} from '../protocol/glance.js';
import { findSites } from '../transforms/index.js';
import { runAttack } from './attack-job.js';
import type { JobServer } from './job-server.js';
import { findSubject, parseOnce } from './parses.js';
import type { ModelShelf } from './model-shelf.js';

/** In characters. A longer function is a whole bundle's wrapper, and too costly to examine at every pause in typing. */
const LONGEST_FUNCTION = 300_000;

export function serveGlances(jobs: JobServer, models: ModelShelf): void {
  jobs.serve(OUTLINE, async ({ file, ranges }) => outline(await parseOnce(file), ranges));

  jobs.serve(VARIABLE, async ({ file, offset, allowUnproven }) =>
    variableAt(await parseOnce(file), offset, allowUnproven),
  );

  jobs.serve(SITES, async ({ file, selectors, allowUnproven }) => {
    const digests = await Promise.allSettled(
      selectors.map(async (selector) => digestOfSites(await findSubject(file, selector), allowUnproven)),
    );
    return digests.map((digest) => (digest.status === 'fulfilled' ? digest.value : 'none'));
  });

  jobs.serve(FLIP, async (params, signal) => flipOf((await runAttack(params, models, signal)).result));

  jobs.serve(PREDICT, async ({ file, selector, model }, signal) => {
    const { parsed, fn } = await findSubject(file, selector);
    return (await (await models.get(model)).predict([programOf(parsed, fn)], signal))[0]!;
  });

  jobs.serve(HEAT, async ({ file, selector, model, allowUnproven }, signal) => {
    const subject = await findSubject(file, selector);
    return sensitivities(subject, await models.get(model), { allowUnproven, signal }).catch(
      (error: unknown) => {
        if (error instanceof NoSiteError) return [];
        throw error;
      },
    );
  });
}

function digestOfSites({ parsed, fn }: Subject, allowUnproven: boolean): string {
  const { sites } = findSites(parsed, fn, { allowUnproven });
  return hash(
    'sha1',
    sites.map(({ kind, line, name = '', proven }) => [kind, line - fn.line, name, proven].join()).join(' '),
  );
}

/** One character in, since another function may end where this one starts. */
const selectorOf = ({ name, span }: FunctionInfo): FunctionSelector => ({
  function: name,
  offset: span.start + 1,
});

export function outline(parsed: ParsedFile, ranges: readonly LineRange[]): OutlinedFunction[] {
  const { lines } = parsed.syntax;
  return parsed.functions.flatMap((fn, i) => {
    const { line, span, errorLine } = fn;
    // A line has room for one lens, and a minified file has thousands of functions on it.
    if (line === parsed.functions[i - 1]?.line || span.end - span.start > LONGEST_FUNCTION) return [];
    const range = { firstLine: lines.lineAt(span.start), lastLine: lines.lineAt(span.end) };
    if (!meets(ranges, range)) return [];
    const digest = hash('sha1', `${parsed.language.id} ${programOf(parsed, fn).source}`, 'base64');
    return [{ digest, selector: selectorOf(fn), span, line, errorLine, ...range }];
  });
}

/** A name in an inner function may be a variable of one around it. */
export function variableAt(parsed: ParsedFile, offset: number, allowUnproven: boolean): Variable | null {
  const around = parsed.functions.filter(({ span }) => span.start <= offset && offset <= span.end).reverse();
  if (!around[0] || around[0].errorLine !== undefined) return null;
  for (const fn of around.filter(({ errorLine }) => errorLine === undefined)) {
    const { sites, refused } = findSites(parsed, fn, {
      kinds: RENAME_KINDS,
      allowUnproven,
      variableAt: offset,
    });
    if (sites[0]) return { name: sites[0].name!, selector: selectorOf(fn) };
    if (refused[0]) return { name: refused[0].name!, refusal: refused[0].reason };
  }
  const use = analyse(parsed, around[0]).resolution.references.find(
    ({ node }) => node.start <= offset && offset <= node.end,
  );
  return use ? { name: use.name, refusal: 'it is not a variable of this function' } : null;
}
