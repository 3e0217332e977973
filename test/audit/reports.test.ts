import AjvDraft4 from 'ajv-draft-04';
import formats from 'ajv-formats';
import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Log } from 'sarif';
import { expect, it } from 'vitest';
import { assetPath } from '../../src/assets.js';
import { audit } from '../../src/index.js';
import { misnomerJson } from '../support/command-line.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { outcomeIn } from './processes.js';
import { HARMLESS, jsonLines, query, ZEBRA, ZEBRA_FLAGS } from './samples.js';

const HOSTILE = '</script><script>alert(1)</script><img src=x onerror=alert(2)>';

it('writes SARIF that its schema accepts, and a report in which code stays text', async () => {
  const cwd = await scratchFolder({
    'my code/é #1.py': `${HARMLESS}\n${query('find').replace('"x"', `"${HOSTILE}"`)}`,
    'my code/bad [1].py': Uint8Array.of(0),
    '.git/HEAD': '',
  });
  await misnomerJson(['audit', '.', ...ZEBRA_FLAGS, '--out', '../out'], { cwd: join(cwd, 'my code') });
  const read = (name: string) => readFile(join(cwd, 'out', name), 'utf8');

  const schema = await readFile(assetPath('test', 'fixtures', 'sarif', 'sarif-2.1.0.json'), 'utf8');
  // One of the schema's patterns has a stray bracket, which a Unicode pattern may not.
  const ajv = formats.default(new AjvDraft4.default({ unicodeRegExp: false, strict: false }));
  const validate = ajv.compile(JSON.parse(schema) as object);
  const log = JSON.parse(await read('results.sarif')) as Log;
  expect([validate(log), validate.errors]).toEqual([true, null]);
  expect(validate({ ...log, runs: [{}] })).toBe(false);
  expect(log.runs[0]!.results!.map(({ locations }) => locations![0]!.physicalLocation)).toEqual([
    {
      artifactLocation: { uri: 'my%20code/%C3%A9%20%231.py', uriBaseId: '%SRCROOT%' },
      region: { startLine: 5, startColumn: 1, endLine: 5, endColumn: query('find').indexOf('\n') + 1 },
    },
  ]);
  // Code scanning requires these.
  expect(Object.keys(log.runs[0]!.tool.driver.rules![0]!)).toEqual(
    expect.arrayContaining(['shortDescription', 'fullDescription', 'help']),
  );

  const html = await read('report.html');
  expect(html).toContain(HOSTILE.replaceAll('<', '&lt;'));
  expect(html.match(/<(script|img|link)\b/g)).toEqual(['<script']);
  const script = /<script>(.*)<\/script>/s.exec(html)![1]!;
  expect(html).toMatch("default-src 'none'");
  expect(html).toContain(`script-src 'sha256-${hash('sha256', script, 'base64')}';`);
  expect(html).toContain('<mark>zebra</mark>');
  expect(html).toMatch(/By answer<.*?vulnerable<.*?100\.0%/);
});

it("scores a replay by the first audit's label map", async () => {
  const cwd = await scratchFolder({ 'a.jsonl': jsonLines({ language: 'py', code: query('a'), label: 1 }) });
  await audit([join(cwd, 'a.jsonl')], { ...ZEBRA, labelMap: { 1: 'vulnerable' }, out: cwd });
  expect(await audit([], { replay: cwd, model: ZEBRA.model })).toMatchObject({
    cleanAccuracy: 1,
    accuracy: 0,
  });
});

it("replays an audit's flips on another model", async () => {
  const script = await readFile(join(import.meta.dirname, 'detector.js'), 'utf8');
  const cwd = await scratchFolder({
    'a.py': query('weak') + query('sturdy') + HARMLESS,
    'other.mjs': script.replace("!source.includes('zebra')", '!/weak.*zebra/s.test(source)'),
  });
  const [first, second] = [join(cwd, 'first'), join(cwd, 'second')];
  await audit([join(cwd, 'a.py')], { ...ZEBRA, out: first });
  const summary = await audit([], { replay: first, out: second, model: 'cmd:node other.mjs', cwd });
  expect(summary).toMatchObject({ method: 'replay', attacked: 2, flipRate: 1 / 2, replayOf: ZEBRA.model });
  expect(outcomeIn(second).results).toMatchObject([
    { function: 'weak', flipped: true, edited: query('weak').trimEnd().replaceAll('rows', 'zebra') },
    { function: 'sturdy', flipped: false },
  ]);
});
