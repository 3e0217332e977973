import { InputError } from '../../../core/errors.js';
import { Prompt } from '../../prompt.js';
import type { Configs } from '../files/configs.js';
import type { Settings } from '../files/manifest.js';
import type { Wiring } from '../network/network.js';
import { chatAround } from './chat.js';
import type { Framing } from './reader.js';
import type { Tokenizer } from './tokenizer.js';

/** Whatever a model could read, a gradient's memory grows with the square of the length. */
const DEFAULT_MOST_TOKENS = 1024;
const LEAST_ROOM_FOR_CODE = 8;

export function isChat({ kind }: Wiring, { chatTemplate }: Configs, { chat }: Settings): boolean {
  if (chat && !chatTemplate) throw new InputError('"chat" is true, but it has no chat template');
  return chat ?? (kind === 'decoder' && chatTemplate !== undefined);
}

export function templateOf(wiring: Wiring, configs: Configs, settings: Settings): string {
  if (settings.prompt !== undefined) return settings.prompt;
  if (isChat(wiring, configs, settings))
    return 'Say in a few words what this {language} function does.\n\n{code}';
  return wiring.kind === 'decoder' ? '{code}\n\nThis function' : '{code}';
}

/** `answerTokens` is the room that a decoder needs after its prompt. */
export function framingOf(
  tokenizer: Tokenizer,
  wiring: Wiring,
  configs: Configs,
  settings: Settings,
  answerTokens: number,
): Framing {
  const { config, tokenizerConfig, sentence, chatTemplate } = configs;
  const positions = (config.max_position_embeddings ?? Infinity) - wiring.firstPosition;
  const asked =
    settings.maxTokens ??
    Math.min(
      DEFAULT_MOST_TOKENS,
      ...[tokenizerConfig.model_max_length, sentence?.max_seq_length].map((most) => most ?? Infinity),
    );
  const isDecoder = wiring.kind === 'decoder';
  const limit = Math.min(asked, positions, config.n_positions ?? Infinity) - (isDecoder ? answerTokens : 0);

  const chat = isChat(wiring, configs, settings);
  const around = chat ? chatAround(chatTemplate!, tokenizerConfig) : (['', ''] as const);
  // A chat template writes its own special tokens, and a decoder's prompt must not end the text.
  const opening = chat ? [] : tokenizer.opening;
  const closing = chat || isDecoder ? [] : tokenizer.closing;
  const template = templateOf(wiring, configs, settings);
  const taken = opening.length + tokenizer.encode(around.join(template)).length + closing.length;
  if (taken + LEAST_ROOM_FOR_CODE > limit)
    throw new InputError(
      `the prompt takes ${taken} of the ${limit} tokens that it reads, which leaves too few for code`,
    );
  return { prompt: new Prompt(template), around, opening, closing, limit };
}
