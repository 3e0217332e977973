// The real npm, against a registry on loopback.
import { once } from 'node:events';
import { readdir, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { create } from 'tar';
import { expect, it, onTestFinished } from 'vitest';
import type { CorpusSummary } from '../../src/training/corpus/format.js';
import { misnomer } from '../support/command-line.js';
import { scratchFolder } from '../support/scratch-folder.js';

const NAMES = ['red', 'green', 'blue'];
const entry = (name: string, more = {}) => ({ registry: 'npm', name, version: '1.0.0', ...more });

/** It has version 1.0.0 of each of `NAMES`, and never answers for another package. */
async function setUp() {
  const cwd = await scratchFolder(
    Object.fromEntries(
      NAMES.flatMap((name) => [
        [`${name}/package.json`, JSON.stringify({ name, version: '1.0.0' })],
        [`${name}/lib/index.js`, `function get(box) { return box.${name}; }`],
      ]),
    ),
  );
  const registry = createServer(({ url }, response) => {
    const [name = '', extension] = url!.slice(1).split('.');
    if (!NAMES.includes(name)) return void registry.emit('stalled');
    if (extension) return void create({ cwd, gzip: true }, [name]).pipe(response);
    const versions = { '1.0.0': { name, version: '1.0.0', dist: { tarball: `${origin}/${name}.tgz` } } };
    response.end(JSON.stringify({ name, versions }));
  }).listen(0, '127.0.0.1');
  await once(registry, 'listening');
  onTestFinished(() => registry.close().closeAllConnections());
  const origin = `http://127.0.0.1:${(registry.address() as AddressInfo).port}`;
  const env = {
    ...{ XDG_CACHE_HOME: cwd, npm_config_cache: join(cwd, 'npm') },
    ...{ npm_config_registry: origin, npm_config_update_notifier: 'false', npm_config_noproxy: '127.0.0.1' },
  };
  const list = (packages: unknown) => writeFile(join(cwd, 'list.json'), JSON.stringify(packages));
  const run = (more = {}) =>
    misnomer(['corpus', '--package-list', 'list.json', '--out', 'out', '--json'], {
      cwd,
      env: { ...env, ...more },
    });
  return { cwd, registry, list, run };
}

it('needs only the names and versions, and then draws the splits', async () => {
  const { list, run } = await setUp();
  await list([entry('red', { folder: './lib/' }), entry('green'), entry('blue', { folder: 'src' })]);
  const { stdout, stderr } = await run();
  const { projects } = JSON.parse(stdout) as CorpusSummary;
  expect(projects.map(({ split }) => split)).toEqual(['train', 'validation', 'test']);
  expect(projects.filter(({ functions }) => !functions).map(({ name }) => name)).toEqual(['blue@1.0.0']);
  expect(stderr).toContain('blue@1.0.0: gave no function');
});

it.each([
  [[], {}, 'list.json: lists no package'],
  [[entry('red', { version: '^1' })], {}, '0.version: expected one exact version'],
  [[entry('red', { registry: 'maven' })], {}, '0.name: expected GROUP:ARTIFACT'],
  [[entry('red', { version: '2.0.0' })], {}, 'No matching version found for red@2.0.0'],
  [[entry('red')], { PATH: '' }, 'there is no `npm` on the PATH'],
])('says what is wrong with %j', async (packages, env, message) => {
  const { list, run } = await setUp();
  await list(packages);
  const { exitCode, stderr } = await run(env);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});

it('keeps only whole packages after Ctrl+C', async () => {
  const { cwd, registry, list, run } = await setUp();
  await list([entry('red'), entry('slow')]);
  const running = run();
  await once(registry, 'stalled');
  running.kill('SIGINT');
  expect((await running).exitCode).toBe(130);
  expect(await readdir(join(cwd, 'out'))).toEqual([]);
  expect(await readdir(join(cwd, 'misnomer/packages/npm'))).toEqual(['red@1.0.0']);
});
