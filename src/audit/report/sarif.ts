// SARIF 2.1.0, for code scanning: one result for each flip.
import { hash } from 'node:crypto';
import { isAbsolute, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Location, Notification, Result, Run } from 'sarif';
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
  help: { text: 'The fault is in the model, not in this code. Do not rely on its answer for this function.' },
};

/** Written in pieces, so that the results are never all in memory. */
export async function* sarifLog(summary: AuditSummary, survey: Survey): AsyncGenerator<string> {
  const { warnings, skipped, ...properties } = summary;
  const notify = (level: Notification.level) => (text: string) => ({ level, message: messageOf(text) });
  const run: Run = {
    tool: { driver: { name: 'Misnomer', version: RELEASE, rules: [RULE] } },
    invocations: [
      {
        executionSuccessful: summary.complete,
        toolExecutionNotifications: [...warnings.map(notify('warning')), ...skipped.map(notify('note'))],
      },
    ],
    properties,
    results: [],
  };
  const empty = JSON.stringify({ $schema: SCHEMA, version: '2.1.0', runs: [run] });
  const end = empty.lastIndexOf('[]') + 1;
  yield empty.slice(0, end);
  let separator = '\n';
  for await (const result of survey.results()) {
    if (!result.flipped) break;
    yield separator + JSON.stringify(findingOf(result));
    separator = ',\n';
  }
  yield `${empty.slice(end)}\n`;
}

function findingOf(result: AuditResult): Result {
  const { before, after, edits, original } = result;
  const change = `The answer for ${result.function} changes from "${before.prediction}" to "${after.prediction}"`;
  return {
    ruleId: RULE.id,
    ruleIndex: 0,
    level: 'note',
    message: messageOf(`${change} after: ${edits.map(describeEdit).join('; ')}.`),
    locations: [locationOf(result)],
    partialFingerprints: { 'functionText/v1': hash('sha256', original) },
    properties: { before, after, edits },
  };
}

/** A file under the working folder gets a relative address, as code scanning wants. */
function locationOf(result: AuditResult): Location {
  const inside = relative('.', result.file);
  const parts = inside.split(sep);
  const isOutside = parts[0] === '..' || isAbsolute(inside);
  const uri = isOutside ? pathToFileURL(result.file).href : parts.map(encodeURIComponent).join('/');
  return {
    physicalLocation: { artifactLocation: { uri }, region: { startLine: lineInFile(result) } },
    logicalLocations: [{ name: result.function, kind: 'function' }],
  };
}

/** In a SARIF message, brackets make links and braces make placeholders. */
const messageOf = (text: string) => ({ text: text.replace(/[[\]\\]/g, '\\$&').replace(/[{}]/g, '$&$&') });
