import { posix } from 'node:path';
import * as z from 'zod';
import { assetPath } from '../../assets.js';
import { SPLITS } from '../../audit/inputs/corpus.js';
import { readJson } from '../../core/read-json.js';
import { decodeSource } from '../../core/read-source.js';
import { languageOfPath } from '../../languages/index.js';
import { readArchive } from './archive.js';
import { fetchPackage } from './fetch.js';
import { belongsInCorpus, withDrawnSplits, type Project } from './project.js';

/** The packages that the bundled models were trained and measured on. */
const BUNDLED_PACKAGE_LIST = assetPath('models', 'corpus.json');

/** Starts with no dash, so that a client cannot take it for an option. */
const argument = (expected: string) =>
  z.string(`expected ${expected}`).regex(/^[@\w][\w.:/@+!-]*$/, `expected ${expected}`);

const Package = z
  .object({
    registry: z.enum(['pypi', 'maven', 'npm']),
    name: argument("a package's name"),
    version: argument('one exact version, such as "1.2.3"'),
    licence: z.string().optional(),
    split: z.enum(SPLITS).optional(),
    /** The folder of the archive that holds the source, where there is also built code. */
    folder: z.string().optional(),
  })
  .refine(({ registry, name }) => registry !== 'maven' || name.includes(':'), {
    path: ['name'],
    error: 'expected GROUP:ARTIFACT, as Maven names a package',
  });

const PackageList = z
  .array(Package, 'expected a list of {"registry", "name", "version"}')
  .min(1, 'lists no package');

/** A wheel may carry a bundled web page, which is someone else's code. */
const OWN_LANGUAGES = { pypi: ['python'], maven: ['java'], npm: ['javascript', 'typescript'] };

export interface PackageProject extends Project {
  readonly languages: readonly string[];
}

/** Packages that name no split are given one by the seed, as folders are. */
export async function packageProjects(listPath = BUNDLED_PACKAGE_LIST, seed = 0): Promise<PackageProject[]> {
  const entries = await readJson(listPath, PackageList);
  const drawn = new Map(
    withDrawnSplits(
      entries.filter(({ split }) => !split),
      seed,
    ),
  );
  return entries.map((entry) => ({
    name: `${entry.name}@${entry.version}`,
    split: entry.split ?? drawn.get(entry)!,
    licence: entry.licence,
    languages: OWN_LANGUAGES[entry.registry],
    fetch: (signal) => fetchPackage(entry, signal),
    async files() {
      const prefix = posix.join('/', entry.folder ?? '', '/').slice(1);
      const wanted = (path: string) =>
        path.startsWith(prefix) &&
        belongsInCorpus(path) &&
        OWN_LANGUAGES[entry.registry].includes(languageOfPath(path)!.id);
      const contents = await readArchive(await fetchPackage(entry), wanted);
      return [...contents.keys()]
        .sort()
        .map((path) => ({ path, read: () => decodeSource(path, contents.get(path)!) }));
    },
  }));
}
