export const RENAME_KINDS = ['rename-local', 'rename-parameter', 'alias-parameter', 'rename-field'] as const;

export const KINDS = [
  ...RENAME_KINDS,
  'replace-boolean',
  'insert-dead-code',
  'insert-print',
  'insert-comment',
  'whitespace',
  'reorder',
  'loop-exchange',
  'branch-swap',
] as const;

export type Kind = (typeof KINDS)[number];
