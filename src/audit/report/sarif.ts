// SARIF 2.1.0, for code scanning: one result for each flip.
import { hash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Location, Notification, Region, Result, Run } from 'sarif';
import { describeEdit } from '../describe.js';
import { RELEASE } from '../release.js';
import { lineInFile, type AuditResult } from '../result.js';
import type { AuditSummary } from '../summary.js';
import type { Survey } from './survey.js';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const RULE = {
  id: 'model-flip',
  name: 'ModelFlip',
  shortDescription: { text: "An edit that keeps the function's behaviour changes the model's answer." },
  fullDescription: {
    text: 'A model of code gives this function another answer after a small edit, such as a renamed local. The message lists the edits.',
  },
  defaultConfiguration: { level: 'note' as const },
  help: { text: 'The fault is in the model, not in this code. Do not rely on its answer for this function.' },
};
const ROOT = '%SRCROOT%';
/** GitHub rejects a whole file that has more. */
const MOST_RESULTS = 25_000;

/** Written in pieces, so that the results are never all in memory. */
export async function* sarifLog(summary: AuditSummary, survey: Survey): AsyncGenerator<string> {
  const { warnings, skipped, ...properties } = summary;
  const notify = (level: Notification.level) => (text: string) => ({ level, message: messageOf(text) });
  const cut = summary.flipped > MOST_RESULTS ? [`Only the first ${MOST_RESULTS} flips are listed.`] : [];
  const root = repositoryOf(resolve()) ?? resolve();
  const run: Run = {
    tool: { driver: { name: 'Misnomer', version: RELEASE, rules: [RULE] } },
    invocations: [
      {
        executionSuccessful: summary.complete,
        toolExecutionNotifications: [
          ...[...warnings, ...cut].map(notify('warning')),
          ...skipped.map(notify('note')),
        ],
      },
    ],
    originalUriBaseIds: { [ROOT]: { uri: pathToFileURL(join(root, sep)).href } },
    columnKind: 'utf16CodeUnits',
    properties,
    results: [],
  };
  const empty = JSON.stringify({ $schema: SCHEMA, version: '2.1.0', runs: [run] });
  const end = empty.lastIndexOf('[]') + 1;
  yield empty.slice(0, end);
  let count = 0;
  for await (const result of survey.results()) {
    if (!result.flipped || count === MOST_RESULTS) break;
    yield `${count++ ? ',' : ''}\n${JSON.stringify(findingOf(result, root))}`;
  }
  yield `${empty.slice(end)}\n`;
}

function findingOf(result: AuditResult, root: string): Result {
  const { before, after, edits, original } = result;
  const change = `The answer for ${result.function} changes from "${before.prediction}" to "${after.prediction}"`;
  return {
    ruleId: RULE.id,
    ruleIndex: 0,
    level: 'note',
    message: messageOf(`${change} after: ${edits.map(describeEdit).join('; ')}.`),
    locations: [locationOf(result, root)],
    partialFingerprints: { 'functionText/v1': hash('sha256', original) },
    properties: { before, after, edits },
  };
}

function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
}

/** Code scanning wants an address that starts at the repository's root and passes through no link. */
function locationOf(result: AuditResult, root: string): Location {
  const path = existsSync(result.file) ? realpathSync.native(result.file) : resolve(result.file);
  const inside = relative(realpathSync.native(root), path);
  const parts = inside.split(sep);
  const artifactLocation =
    parts[0] === '..' || isAbsolute(inside)
      ? { uri: pathToFileURL(path).href }
      : { uri: parts.map(encodeURIComponent).join('/'), uriBaseId: ROOT };
  return {
    physicalLocation: { artifactLocation, region: regionOf(result) },
    logicalLocations: [{ name: result.function, kind: 'function' }],
  };
}

/** The line of the name, as far as the stored text shows it. Code that is not the function's may make the line longer. */
function regionOf(result: AuditResult): Region {
  const { indent, original, firstLine } = result;
  const heading = (indent + original).split(/\r\n?|\n/)[result.line - firstLine] ?? '';
  const line = lineInFile(result);
  return { startLine: line, startColumn: 1, endLine: line, endColumn: heading.length + 1 };
}

/** In a SARIF message, brackets make links and braces make placeholders. */
const messageOf = (text: string) => ({ text: text.replace(/[[\]\\]/g, '\\$&').replace(/[{}]/g, '$&$&') });
