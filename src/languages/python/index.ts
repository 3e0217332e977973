import type { Language } from '../language.js';
import { prose } from './prose.js';

export const python: Language = {
  id: 'python',
  dialects: [{ grammar: 'python', extensions: ['.py', '.pyw'], editorIds: ['python'] }],
  prose,
  functionTypes: ['function_definition'],
  heading(node) {
    const name = node.childForFieldName('name');
    return name ? { name, start: node.startIndex, isConstructor: name.text === '__init__' } : undefined;
  },
};
