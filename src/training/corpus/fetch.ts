// Downloads a package's archive with its registry's own client. Nothing in a package is ever run.
import { execa, ExecaError } from 'execa';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { cachePath } from '../../core/cache.js';
import { InputError } from '../../core/errors.js';

export interface PackageId {
  readonly registry: keyof typeof CLIENTS;
  readonly name: string;
  readonly version: string;
}

/** Each client's command line, which leaves one archive in `folder`. */
const CLIENTS = {
  // Only wheels, since pip runs a source package's set-up script; the fixed Python gives every machine the same one.
  pypi: (name: string, version: string, folder: string) => [
    'pip',
    'download',
    '--no-deps',
    '--only-binary=:all:',
    '--python-version=3.13',
    '--dest',
    folder,
    `${name}==${version}`,
  ],
  maven: (name: string, version: string, folder: string) => [
    'mvn',
    '--batch-mode',
    '--quiet',
    'dependency:copy',
    `-Dartifact=${name}:${version}:jar:sources`,
    `-DoutputDirectory=${folder}`,
  ],
  npm: (name: string, version: string, folder: string) => [
    'npm',
    'pack',
    '--ignore-scripts',
    '--pack-destination',
    folder,
    `${name}@${version}`,
  ],
};

/** Returns the path of the package's archive in the user's cache. */
export async function fetchPackage(
  { registry, name, version }: PackageId,
  signal?: AbortSignal,
): Promise<string> {
  const folder = cachePath('packages', registry, `${name}@${version}`.replace(/[/:]/g, '+'));
  if (!existsSync(folder)) {
    await mkdir(dirname(folder), { recursive: true });
    // The folder gets its name only when whole, so an interrupted download is never taken for a package.
    const partial = await mkdtemp(`${folder}.partial-`);
    const [client = '', ...args] = CLIENTS[registry](name, version, partial);
    try {
      await execa(client, args, { cwd: partial, all: true, cancelSignal: signal });
      await rename(partial, folder);
    } catch (error) {
      signal?.throwIfAborted();
      // Another run may have fetched it meanwhile.
      if (existsSync(folder)) return await fetchPackage({ registry, name, version });
      if (!(error instanceof ExecaError)) throw error;
      throw new InputError(
        `${name} ${version}: ${client} could not fetch it: ${causeOf(error as ExecaError, client)}`,
      );
    } finally {
      await rm(partial, { recursive: true, force: true });
    }
  }
  return join(folder, (await readdir(folder))[0]!);
}

function causeOf(error: ExecaError, client: string): string {
  if (error.code === 'ENOENT') return `there is no \`${client}\` on the PATH`;
  const lines = stripVTControlCharacters(String(error.all)).split(/[\r\n]+/);
  // npm starts with lines that give only a code, and pip with the versions that it passed over.
  const line = lines.find(
    (text) => /error/i.test(text) && !/^npm error (code|errno|syscall) |^ERROR: Ignored /.test(text),
  );
  const cause = line?.replace(/^(npm error|ERROR:|\[ERROR\]) /, '') ?? error.shortMessage;
  return client === 'pip' && cause.includes('(from versions:') ? `${cause}; only wheels count` : cause;
}
