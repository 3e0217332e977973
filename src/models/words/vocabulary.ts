import * as z from 'zod';

export const VocabularyFile = z.object({
  /** The first `generable` words are those that the model can say without copying them from the function. */
  words: z.array(z.string()),
  generable: z.number().int().positive(),
  /** Words outside the list share this many further ids, by hash, so that the model can tell them apart. */
  buckets: z.number().int().positive(),
  glue: z.array(z.string()),
});
export type VocabularyFile = z.infer<typeof VocabularyFile>;

/** Comes before a name's first word and after its last. */
export const BOUNDARY = '<boundary>';
/** What training asks for when a word of the name can be neither said nor copied. */
export const UNKNOWN = '<unknown>';

/** Glue id 0 marks padding, and 1 any glue outside the list. */
const FIRST_GLUE_ID = 2;

export class Vocabulary {
  private readonly wordIds: Map<string, number>;
  private readonly glueIds: Map<string, number>;

  constructor(readonly file: VocabularyFile) {
    this.wordIds = new Map(file.words.map((word, id) => [word, id]));
    this.glueIds = new Map(file.glue.map((glue, i) => [glue, FIRST_GLUE_ID + i]));
  }

  get wordCount(): number {
    return this.file.words.length + this.file.buckets;
  }

  get glueCount(): number {
    return FIRST_GLUE_ID + this.file.glue.length;
  }

  wordId(word: string): number {
    return this.wordIds.get(word) ?? this.file.words.length + (hashOf(word) % this.file.buckets);
  }

  glueId(glue: string): number {
    return this.glueIds.get(glue) ?? 1;
  }

  /** The word's place among the model's outputs, if it has one. */
  outputId(word: string): number | undefined {
    const id = this.wordId(word);
    return id < this.file.generable ? id : undefined;
  }
}

/** Part of the model format: stored models depend on these values. */
export function hashOf(word: string): number {
  let hash = 0;
  for (let i = 0; i < word.length; i++) hash = (Math.imul(hash, 31) + word.charCodeAt(i)) >>> 0;
  return hash;
}
