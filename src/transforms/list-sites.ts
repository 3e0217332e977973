import type { Kind } from '../core/kinds.js';
import type { SourceFile } from '../core/source.js';
import { parse } from '../languages/index.js';
import type { Refusal } from './site.js';
import { survey, type SurveyOptions } from './survey.js';

export interface SiteListing {
  functions: { name: string; line: number; sites: ListedSite[]; refused: Refusal[] }[];
  /** The line of the file's first syntax error. */
  errorLine?: number;
}

export interface ListedSite {
  kind: Kind;
  line: number;
  name?: string;
  proven: boolean;
}

/** What can be edited in a file's functions, and why the rest cannot. */
export async function listSites(file: SourceFile, options: SurveyOptions = {}): Promise<SiteListing> {
  const parsed = await parse(file);
  const functions = Array.from(survey(parsed, options), ({ fn, sites, refused }) => ({
    name: fn.name,
    line: fn.line,
    sites: sites.map(({ kind, line, name, proven }) =>
      name === undefined ? { kind, line, proven } : { kind, line, name, proven },
    ),
    refused,
  }));
  return { functions, errorLine: parsed.errorLine };
}
