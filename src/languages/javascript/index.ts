import type { Language } from '../language.js';
import { FUNCTION_TYPES, heading } from './heading.js';
import { prose } from './prose.js';

export const javascript: Language = {
  id: 'javascript',
  dialects: [
    {
      grammar: 'javascript',
      extensions: ['.js', '.jsx', '.mjs', '.cjs'],
      editorIds: ['javascript', 'javascriptreact'],
    },
  ],
  prose,
  functionTypes: FUNCTION_TYPES,
  heading,
};
