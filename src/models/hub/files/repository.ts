// A repository's files, kept in the cache that Hugging Face's own tools use.
import { getRepoFolderName } from '@huggingface/hub';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cachePath } from '../../../core/cache.js';
import { InputError, ModelError } from '../../../core/errors.js';
import { readJson } from '../../../core/read-json.js';
import { remember } from '../../../core/remember.js';
import type { ModelOptions } from '../../options.js';
import { download, isDiskError } from './download.js';
import { Commit, commitOf, contentOf, entriesOf, Entry, isRefusal, reasonOf } from './hub-client.js';
import { hubCache } from './hub-environment.js';
import { pathsIn, type ModelFiles } from './model-files.js';
import { parseRepositoryName } from './repository-name.js';

export async function openRepository(name: string, options: ModelOptions): Promise<ModelFiles> {
  const { repo, revision, file } = parseRepositoryName(name);
  const repoFolder = getRepoFolderName({ type: 'model', name: repo });
  const inCache = (...parts: string[]) => join(hubCache(), repoFolder, ...parts);
  const ref = inCache('refs', revision);
  const fail = (what: string, error: unknown): never => {
    throw new (isRefusal(error) ? InputError : ModelError)(`${name}: ${what}: ${reasonOf(error)}`);
  };
  const notCached = (error: unknown) => fail('not in the cache, and cannot be fetched', error);

  const pinned = Commit.safeParse(options.commit ?? revision).data;
  const cachedCommit = Commit.safeParse((await readFile(ref, 'utf8').catch(() => '')).trim()).data;
  const commit =
    pinned ??
    (await commitOf(repo, revision, cachedCommit !== undefined).catch(
      (error: unknown) => cachedCommit ?? notCached(error),
    ));
  const folder = inCache('snapshots', commit);

  // With the list of files remembered, a part of a repository cannot pass for the whole when the hub is away.
  const listing = cachePath('hub', repoFolder, `${commit}.json`);
  let entries: Entry[] = [];
  let paths: string[];
  try {
    entries = await readJson(listing, Entry.array()).catch(async () => {
      const listed = await entriesOf(repo, commit);
      await remember(listing, JSON.stringify(listed));
      return listed;
    });
    paths = entries.map(({ path }) => path);
  } catch (error) {
    paths = await pathsIn(folder);
    if (!paths.length) notCached(error);
  }

  return {
    folder,
    paths,
    commit,
    chosen: file,
    source: repo,
    nameWith: (path) => `${name.split('#')[0]!}#${path}`,
    async fetch(wanted) {
      const commits = await readdir(inCache('snapshots')).catch(() => []);
      for (const entry of wanted.flatMap((path) => entries.filter((each) => each.path === path))) {
        const { path, size, checksum } = entry;
        await download(join(folder, path), entry, {
          // Most commits change a model card, and leave the weights alone.
          copies: [inCache('blobs', checksum), ...commits.map((other) => inCache('snapshots', other, path))],
          onStart: () => options.onDownload?.(path, size),
          read: (start) => contentOf(repo, commit, entry, start),
        }).catch((error: unknown) => {
          const unwritten = `cannot be written to ${hubCache()} (HF_HUB_CACHE names another folder)`;
          fail(
            `${path} ${isDiskError(error) ? unwritten : 'is not in the cache, and cannot be fetched'}`,
            error,
          );
        });
      }
      // Last, so that an interrupted update leaves the earlier commit in use.
      if (!pinned && commit !== cachedCommit) await remember(ref, commit);
    },
  };
}
