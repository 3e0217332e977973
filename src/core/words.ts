/** An acronym, a word with or without a capital, letters that have no case, or digits. */
export const SUB_TOKEN = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{L}+|\p{N}+/gu;

/** `getHTTPCode2` and `get_http_code_2` both give get, http, code, 2. */
export function subTokens(name: string): string[] {
  return (name.match(SUB_TOKEN) ?? []).map((part) => part.toLowerCase());
}
