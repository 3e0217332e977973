// The little that Misnomer reads of an export's JSON files.
import { join } from 'node:path';
import * as z from 'zod';
import { readJson } from '../../../core/read-json.js';
import { readSource } from '../../../core/read-source.js';
import { Manifest } from './manifest.js';
import type { ModelFiles } from './model-files.js';

const id = z.number().int().nullish();
const Generation = z.object({
  eos_token_id: z.union([id, z.array(z.number().int())]).optional(),
  decoder_start_token_id: id,
  forced_bos_token_id: id,
});
export const Config = Generation.extend({
  architectures: z.array(z.string()).nullish(),
  model_type: z.string().default(''),
  problem_type: z.string().nullish(),
  id2label: z.record(z.string(), z.coerce.string()).nullish(),
  pad_token_id: id,
  max_position_embeddings: id,
  n_positions: id,
  head_dim: id,
  hidden_size: id,
  num_attention_heads: id,
});
const TokenizerConfig = z.looseObject({
  model_max_length: z.number().nullish(),
  chat_template: z
    .union([z.string(), z.array(z.object({ name: z.string(), template: z.string() }))])
    .nullish(),
});

export const CONFIG_FILE = 'config.json';
export const TOKENIZER_FILE = 'tokenizer.json';
const CHAT_TEMPLATE_FILE = 'chat_template.jinja';
const OPTIONAL = {
  manifest: ['misnomer.json', Manifest],
  generation: ['generation_config.json', Generation],
  tokenizerConfig: ['tokenizer_config.json', TokenizerConfig],
  modules: ['modules.json', z.array(z.object({ type: z.string() }))],
  pooling: ['1_Pooling/config.json', z.record(z.string(), z.unknown())],
  sentence: ['sentence_bert_config.json', z.object({ max_seq_length: id })],
} as const;

export const CONFIG_FILES = [
  ...[CONFIG_FILE, TOKENIZER_FILE, CHAT_TEMPLATE_FILE],
  ...Object.values(OPTIONAL).map(([path]) => path),
];

export type Configs = Awaited<ReturnType<typeof readConfigs>>;

export async function readConfigs({ folder, paths }: ModelFiles) {
  const optional = async <T>([path, schema]: readonly [string, z.ZodType<T>]) =>
    paths.includes(path) ? readJson(join(folder, path), schema) : undefined;
  const tokenizerConfig = (await optional(OPTIONAL.tokenizerConfig)) ?? {};
  const templates = paths.includes(CHAT_TEMPLATE_FILE)
    ? (await readSource(join(folder, CHAT_TEMPLATE_FILE))).text
    : tokenizerConfig.chat_template;
  return {
    config: {
      ...(await readJson(join(folder, CONFIG_FILE), Config)),
      ...(await optional(OPTIONAL.generation)),
    },
    tokenizer: await readJson(join(folder, TOKENIZER_FILE), z.record(z.string(), z.unknown())),
    tokenizerConfig,
    chatTemplate: Array.isArray(templates)
      ? templates.find(({ name }) => name === 'default')?.template
      : (templates ?? undefined),
    manifest: await optional(OPTIONAL.manifest),
    modules: await optional(OPTIONAL.modules),
    pooling: await optional(OPTIONAL.pooling),
    sentence: await optional(OPTIONAL.sentence),
  };
}
