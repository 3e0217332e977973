import { InputError } from '../../../core/errors.js';

export interface RepositoryName {
  readonly repo: string;
  readonly revision: string;
  readonly file?: string;
}

/** The hub's oldest models, such as `gpt2`, also go by a name with no organisation. */
const NAME = /^hf:(?<repo>(?:[^/@#]+\/)?[^/@#]+)(?:@(?<revision>[^#]+))?(?:#(?<file>.+))?$/;

/** Whether a path stays inside any folder that it is joined to, on every system. */
export function isPlainPath(path: string): boolean {
  return path.split('/').every((part) => /^[\w.+=-]+$/.test(part) && !part.endsWith('.'));
}

export function parseRepositoryName(name: string): RepositoryName {
  const { repo, revision = 'main', file } = NAME.exec(name)?.groups ?? {};
  if (!repo || ![repo, revision, file ?? repo].every(isPlainPath))
    throw new InputError(`${name}: expected hf:ORG/NAME, and then perhaps @REVISION and #FILE.onnx`);
  return { repo, revision, file };
}
