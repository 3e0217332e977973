import type { Language } from '../language.js';
import { prose } from './prose.js';

export const java: Language = {
  id: 'java',
  dialects: [{ grammar: 'java', extensions: ['.java'], editorIds: ['java'] }],
  prose,
  functionTypes: ['method_declaration', 'constructor_declaration', 'compact_constructor_declaration'],
  heading(node) {
    const name = node.childForFieldName('name');
    if (!name || !node.childForFieldName('body')) return undefined;
    return { name, start: node.startIndex, isConstructor: node.type !== 'method_declaration' };
  },
};
