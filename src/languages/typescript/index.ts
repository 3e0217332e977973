import { javascript } from '../javascript/index.js';
import type { Language } from '../language.js';

export const typescript: Language = {
  ...javascript,
  id: 'typescript',
  dialects: [
    { grammar: 'typescript', extensions: ['.ts', '.mts', '.cts'], editorIds: ['typescript'] },
    { grammar: 'tsx', extensions: ['.tsx'], editorIds: ['typescriptreact'] },
  ],
};
