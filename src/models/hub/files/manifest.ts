import * as z from 'zod';

export const FORMAT_VERSION = 1;

/** What a model's own files leave open. docs/models.md describes each field. */
export const Manifest = z.strictObject({
  formatVersion: z.literal(
    FORMAT_VERSION,
    `write "formatVersion": ${FORMAT_VERSION}, which this release reads`,
  ),
  task: z.enum(['classify', 'generate', 'embed']).optional(),
  labels: z.array(z.string().trim().min(1)).min(2).readonly().optional(),
  prompt: z.string().optional(),
  chat: z.boolean().optional(),
  query: z.string().trim().min(1).optional(),
  threshold: z.number().gt(-1).lt(1).optional(),
  pooling: z.enum(['mean', 'cls', 'last']).optional(),
  maxTokens: z.number().int().positive().optional(),
  maxNewTokens: z.number().int().positive().max(256).optional(),
});
export type Settings = Omit<z.infer<typeof Manifest>, 'formatVersion'>;

/** One that stands apart from its model. */
export const NamingManifest = Manifest.extend({
  model: z.string('write "model": with an hf: name or a folder'),
});

/** The end of an error that only a manifest can mend. */
export function manifestAdvice(model: string, settings: Settings): string {
  const text = JSON.stringify({ formatVersion: FORMAT_VERSION, model, ...settings });
  return `save ${text} as model.json, and give that file as the model`;
}
