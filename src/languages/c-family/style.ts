export const C_LAYOUT = {
  lineComment: '//',
  separator: ' ',
  isFreeForm: true,
  booleanTypes: ['true', 'false'],
};

export function camelCase(subTokens: readonly string[]): string {
  return subTokens
    .map((token, index) => (index === 0 ? token : token.charAt(0).toUpperCase() + token.slice(1)))
    .join('');
}
