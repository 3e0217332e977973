import { InputError } from '../core/errors.js';
import type { Model } from './model.js';

/** Refuses a language that the model was not trained on. `path` is left out by callers that name the place themselves. */
export function requireLanguage(
  { name, languages }: Pick<Model, 'name' | 'languages'>,
  language: string,
  path?: string,
): void {
  if (languages?.includes(language) !== false) return;
  const cause = `${name} takes ${languages.join(', ')}, and not ${language}`;
  throw new InputError(path === undefined ? cause : `${path}: ${cause}`);
}
