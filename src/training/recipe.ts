// Settles a run's settings from the user's options, its checkpoint, its parent and the defaults.
import { InputError } from '../core/errors.js';
import { subTokens } from '../core/words.js';
import type { StoredModel } from '../models/folder.js';
import { RUNS_PER_STEP } from './batches.js';
import type { Recipe } from './checkpoint.js';
import { sizeOf } from './inherit.js';

const SETTINGS = ['seed', 'batchSize', 'width', 'layers'] as const;
type Asked = Partial<Pick<Recipe, (typeof SETTINGS)[number] | 'from'>>;

export function newRecipe(defaults: Omit<Recipe, 'seed'>, asked: Asked, parent?: StoredModel): Recipe {
  const inherited = parent && sizeOf(parent);
  const recipe = { ...defaults, ...inherited, seed: 0 };
  for (const key of SETTINGS) recipe[key] = asked[key] ?? recipe[key];
  if (inherited && recipe.width !== inherited.width)
    throw new InputError(
      `${recipe.from!}: has a width of ${inherited.width}, so no weight of it fits ${recipe.width}`,
    );
  if (recipe.width % 4 || recipe.batchSize % RUNS_PER_STEP)
    throw new InputError('the width and the batch size must be multiples of 4');
  return recipe;
}

/** Refuses to resume the run in `out` as another run. */
export function resumedRecipe(
  out: string,
  saved: Recipe,
  asked: Asked & Pick<Recipe, 'corpus' | 'architecture'>,
): Recipe {
  const refusal = (reason: string) => new InputError(`${out}: ${reason}`);
  if (asked.corpus !== saved.corpus) throw refusal('was trained on other data; choose another folder');
  if (asked.from !== undefined && asked.from !== saved.from)
    throw refusal(`was started from ${saved.from ?? 'scratch'}, not from ${asked.from}`);
  if (asked.architecture !== saved.architecture)
    throw refusal(`holds a ${saved.architecture}, not a ${asked.architecture}`);
  for (const key of SETTINGS) {
    if (asked[key] !== undefined && asked[key] !== saved[key])
      throw refusal(`was started with ${subTokens(key).join(' ')} ${saved[key]}, not ${asked[key]}`);
  }
  return saved;
}
