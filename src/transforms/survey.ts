import { InputError } from '../core/errors.js';
import { KINDS } from '../core/kinds.js';
import type { FunctionSelector } from '../core/source.js';
import { selectFunctions, type FunctionInfo, type ParsedFile } from '../languages/index.js';
import { findSites, type Findings } from './find-sites.js';
import type { SiteOptions } from './site.js';

export type SurveyOptions = FunctionSelector & SiteOptions;

/** The findings in each selected function. One that cannot be read is an error only if no other was selected. */
export function* survey(
  parsed: ParsedFile,
  options: SurveyOptions,
): Generator<Findings & { fn: FunctionInfo }> {
  const functions = selectFunctions(parsed, options);
  if (functions.length === 0 && parsed.errorLine !== undefined) {
    throw new InputError(`${parsed.path}: syntax error at line ${parsed.errorLine}`);
  }
  for (const fn of functions) {
    try {
      yield { fn, ...findSites(parsed, fn, options) };
    } catch (error) {
      if (!(error instanceof InputError) || functions.length === 1) throw error;
      const reason = error.message.slice(`${parsed.path}: `.length);
      yield {
        fn,
        sites: [],
        refused: (options.kinds ?? KINDS).map((kind) => ({ kind, line: fn.errorLine ?? fn.line, reason })),
      };
    }
  }
}
