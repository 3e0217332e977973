import { InputError } from './errors.js';
import { subTokens } from './words.js';

/** Settings that are kept as digests, which would tell a user nothing. */
const DIGESTS: Partial<Record<string, string>> = {
  model: 'another model',
  data: 'other data',
  tasks: 'other tasks',
  from: 'another --from',
};

type Settings = Readonly<Record<string, unknown>>;

export const flagOf = (option: string) => (option === 'k' ? '-k' : `--${subTokens(option).join('-')}`);

export function changedKey(was: Settings, is: Settings): string | undefined {
  return Object.keys({ ...was, ...is }).find((key) => JSON.stringify(was[key]) !== JSON.stringify(is[key]));
}

/** Refuses to resume the run in a folder with other settings than it began with. They are named as options. */
export function requireSame(folder: string, was: Settings, is: Settings): void {
  const key = changedKey(was, is);
  if (key === undefined) return;
  const option = flagOf(key);
  const setting =
    DIGESTS[key] ??
    ((was[key] ?? undefined) === undefined ? `no ${option}` : `${option} ${[was[key]].flat().join()}`);
  throw new InputError(
    `${folder}: its run began with ${setting}; repeat its command, or choose another folder`,
  );
}
