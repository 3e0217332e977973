import { InputError } from '../../core/errors.js';
import { Prompt } from '../prompt.js';
import { REMOTE_DEFAULTS, type RemoteOptions } from './options.js';

export interface ChatSettings {
  readonly prompt: Prompt;
  readonly labels?: readonly string[];
  readonly servedModel?: string;
  readonly maxTokens: number;
  readonly parallelRequests: number;
}

const IN_FRAGMENT = ['model', 'prompt', 'labels', 'max_tokens'];
const MAX_TOKENS = { labelled: 16, free: 32 };

const CODE = '```{language}\n{code}\n```\n';
const REVIEW = {
  prompt: `${CODE}Does this function have a security vulnerability? Answer only yes or no.`,
  labels: ['yes', 'no'],
};

/** Options come before the URL's fragment. With neither a prompt nor labels, the model reviews for security. */
export function chatSettingsOf(
  name: string,
  fragment: URLSearchParams,
  options: RemoteOptions,
): ChatSettings {
  const refusal = (cause: string) => new InputError(`${name}: ${cause}`);
  if ([...fragment.keys()].some((setting) => !IN_FRAGMENT.includes(setting)))
    throw refusal(`the settings after # are ${IN_FRAGMENT.join(', ')}`);

  const template = options.prompt ?? fragment.get('prompt') ?? undefined;
  const given = options.labels ?? fragment.get('labels')?.split(',');
  const labels = given?.map((label) => label.trim()) ?? (template === undefined ? REVIEW.labels : undefined);
  if (
    labels &&
    new Set(labels.filter(Boolean).map((label) => label.toLowerCase())).size < Math.max(2, labels.length)
  )
    throw refusal('the labels must be two or more different answers');

  const maxTokens = Number(fragment.get('max_tokens') ?? MAX_TOKENS[labels ? 'labelled' : 'free']);
  if (!Number.isSafeInteger(maxTokens) || maxTokens < 1)
    throw refusal('max_tokens must be a whole number above 0');

  const fallback = given
    ? `${CODE}Classify this function. Answer only with one of: ${given.join(', ')}.`
    : REVIEW.prompt;
  return {
    prompt: new Prompt(template ?? fallback),
    labels,
    servedModel: options.servedModel ?? fragment.get('model') ?? undefined,
    maxTokens,
    parallelRequests: options.parallelRequests ?? REMOTE_DEFAULTS.parallelRequests,
  };
}
