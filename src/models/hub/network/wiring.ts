// Works out from a model's files what it does and how it is fed.
import { InputError } from '../../../core/errors.js';
import { isCacheInput } from '../../../onnx/cache-ports.js';
import type { Configs } from '../files/configs.js';
import { manifestAdvice, type Settings } from '../files/manifest.js';
import { IDS } from './feeds.js';
import type { Sessions, Wiring } from './network.js';

export type Purpose = NonNullable<Settings['task']>;

/** In order of preference: the first is already pooled as its makers meant. */
const VECTORS = ['sentence_embedding', 'text_embeds', 'last_hidden_state', 'token_embeddings'];
/** These count positions from after the padding token's. */
const ROBERTA_LIKE = /roberta|camembert|mpnet|longformer/;

export function purposeOf(model: string, { encoder, main }: Sessions, { config }: Configs): Purpose {
  const [architecture = ''] = config.architectures ?? [];
  if (encoder || main.inputs.some(({ name }) => isCacheInput(name))) return 'generate';
  if (main.outputNames.includes('logits')) {
    if (architecture.endsWith('ForSequenceClassification')) return 'classify';
    if (/(ForCausalLM|LMHeadModel)$/.test(architecture)) return 'generate';
  } else if (VECTORS.some((name) => main.outputNames.includes(name))) return 'embed';
  throw new InputError(
    `its files show no task that Misnomer attacks (${architecture || 'no architecture'}, with the output ` +
      `${main.outputNames[0]!}); if it is to "classify", "generate" or "embed", ${manifestAdvice(model, { task: 'classify' })}`,
  );
}

export function wiringOf(purpose: Purpose, { encoder, main }: Sessions, { config }: Configs): Wiring {
  const length = (encoder ?? main).inputs.find(({ name }) => name === IDS)?.dims[1];
  if (length === undefined) throw new Error(`its graph has no ${IDS} of the shape [batch, length]`);
  if (typeof length === 'number')
    throw new Error(`its graph takes exactly ${length} tokens; export it with dynamic axes`);
  const start = [config.decoder_start_token_id, config.forced_bos_token_id].filter(
    (id) => typeof id === 'number',
  );
  if (encoder && !start.length) throw new Error('its config.json has no decoder_start_token_id');
  const padding = Math.max(0, config.pad_token_id ?? 0);
  const wanted = purpose === 'embed' ? VECTORS : ['logits'];
  return {
    kind: encoder ? 'encoder-decoder' : purpose === 'generate' ? 'decoder' : 'encoder',
    output: wanted.find((name) => main.outputNames.includes(name)) ?? main.outputNames[0]!,
    start: encoder ? start : [],
    headSize: config.head_dim ?? (config.hidden_size ?? 0) / (config.num_attention_heads ?? 1),
    padding,
    firstPosition: ROBERTA_LIKE.test(config.model_type) ? padding + 1 : 0,
  };
}
