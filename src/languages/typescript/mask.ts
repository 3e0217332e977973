// Valid TypeScript that the grammar rejects or misreads. None of it bears on an edit, so it is blanked.

const TYPE_OF_EXPORT = /\btype(?<=\bexport\s+type)(?=\s*\*)/g;
const VARIANCE = /\b(?:in\s+out|in|out)(?=\s+[A-Z]\w*\s*(?:[,>=]|extends\b))(?<=[<,]\s*(?:in\s+out|in|out))/g;

/** In `a + b!++` it would not be `b` that is assigned. */
const ASSERTION_BEFORE_STEP = /!(?<=\w!)(?=(?:\+\+|--)(?! *[\w$(]))/g;

const blank = (words: string) => words.replace(/\S/g, ' ');

export function mask(text: string): string {
  return text.replace(TYPE_OF_EXPORT, blank).replace(VARIANCE, blank).replace(ASSERTION_BEFORE_STEP, blank);
}
