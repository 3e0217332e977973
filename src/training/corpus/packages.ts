import * as z from 'zod';
import { assetPath } from '../../assets.js';
import { readJson } from '../../core/read-json.js';
import { decodeSource } from '../../core/read-source.js';
import { languageOfPath } from '../../languages/index.js';
import { readArchive } from './archive.js';
import { fetchPackage } from './fetch.js';
import { belongsInCorpus, SPLITS, type Project } from './project.js';

/** The packages that the bundled models were trained and measured on. */
const BUNDLED_PACKAGE_LIST = assetPath('models', 'corpus.json');

/** Starts with no dash, so that a client cannot take it for an option. */
const argument = z.string().regex(/^[@\w][\w.:/@+!-]*$/);

const PackageList = z.array(
  z.object({
    registry: z.enum(['pypi', 'maven', 'npm']),
    name: argument,
    version: argument,
    licence: z.string(),
    split: z.enum(SPLITS),
    /** The folder of the archive that holds the source, where there is also built code. */
    folder: z.string().optional(),
  }),
);

/** A wheel may carry a bundled web page, which is someone else's code. */
const OWN_LANGUAGES = { pypi: ['python'], maven: ['java'], npm: ['javascript', 'typescript'] };

export interface PackageProject extends Project {
  readonly languages: readonly string[];
}

export async function packageProjects(listPath = BUNDLED_PACKAGE_LIST): Promise<PackageProject[]> {
  return (await readJson(listPath, PackageList)).map((entry) => ({
    name: `${entry.name}@${entry.version}`,
    split: entry.split,
    licence: entry.licence,
    languages: OWN_LANGUAGES[entry.registry],
    async files() {
      const prefix = entry.folder ? `${entry.folder}/` : '';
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
