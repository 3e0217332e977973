// npx tsx bench/preservation/coverage.ts
// The share of real functions, of those with a local or a parameter, that have a proved rename or alias.
import { InputError } from '../../src/core/errors.js';
import type { Kind } from '../../src/core/kinds.js';
import { rankedBy } from '../../src/core/lists.js';
import { groupBy } from '../../src/core/collections.js';
import { analyse, parse, type FunctionInfo, type ParsedFile } from '../../src/languages/index.js';
import { packageProjects } from '../../src/training/corpus/packages.js';
import { findSites } from '../../src/transforms/index.js';
import { printTable } from '../figures.js';

const KINDS: readonly Kind[] = ['rename-local', 'rename-parameter', 'alias-parameter'];
const AIM = 0.9;
const REASONS_SHOWN = 4;

interface Finding {
  readonly language: string;
  readonly isCovered: boolean;
  /** Why there is no site, with the names left out so that like reasons count together. */
  readonly reasons: readonly string[];
}

/** A function that cannot be analysed counts against the share. */
function examine(parsed: ParsedFile, fn: FunctionInfo): Finding | undefined {
  const language = parsed.language.id;
  try {
    if (analyse(parsed, fn).variables.length === 0) return undefined;
    const { sites, refused } = findSites(parsed, fn, { kinds: KINDS });
    const reasons = new Set(refused.map(({ reason }) => reason.replace(/`[^`]*`/g, '…')));
    return { language, isCovered: sites.length > 0, reasons: sites.length > 0 ? [] : [...reasons] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { language, isCovered: false, reasons: ['the parser cannot read the function'] };
  }
}

const findings: Finding[] = [];
for (const project of (await packageProjects()).filter(({ split }) => split === 'test')) {
  for (const { read } of await project.files()) {
    try {
      const parsed = await parse(await read());
      findings.push(...parsed.functions.flatMap((fn) => examine(parsed, fn) ?? []));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      console.error(`${project.name}: passed over ${error.message}`);
    }
  }
}

const languages = Array.from(
  groupBy(findings, ({ language }) => language),
  ([language, all]) => ({
    language,
    functions: all.length,
    covered: all.filter(({ isCovered }) => isCovered).length,
    reasons: groupBy(
      all.flatMap(({ reasons }) => reasons),
      (reason) => reason,
    ),
  }),
);
printTable(
  languages.map(({ language, functions, covered }) => ({
    Language: language,
    'Functions with a variable': functions,
    'With a proved rename or alias': covered,
    Share: `${((100 * covered) / functions).toFixed(1)}%`,
  })),
);
printTable(
  languages.flatMap(({ language, reasons }) =>
    rankedBy([...reasons], ([, uses]) => uses.length)
      .slice(0, REASONS_SHOWN)
      .map(([reason, uses]) => ({
        Language: language,
        'Reason, in functions with none': reason,
        Functions: uses.length,
      })),
  ),
);
if (languages.some(({ covered, functions }) => covered < AIM * functions)) process.exitCode = 1;
