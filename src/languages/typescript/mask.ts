// Valid TypeScript that the grammar rejects or misreads. None of it bears on an edit, so it is blanked.

const TYPE_PARAMETER = String.raw`(?= +[A-Z]\w*\s*(?:[,>=]|extends\b))`;
const BLANKED = new RegExp(
  [
    String.raw`\btype(?<=\bexport +type)(?= *\*)`,
    String.raw`\b(?:(?:in +)?out|in(?<=[<,]\s*in))${TYPE_PARAMETER}`,
  ].join('|'),
  'g',
);
const TYPE_OF_MODULE = /<typeof import\(["'][^"'\n]*["']\)/g;

export function mask(text: string): string {
  return text
    .replace(BLANKED, (words) => ' '.repeat(words.length))
    .replace(TYPE_OF_MODULE, (argument) => '<T'.padEnd(argument.length));
}
