import { swapBranches } from '../c-family/branches.js';
import { EXCHANGED_LOOPS } from '../c-family/loops.js';
import { bracedBodies } from '../c-family/style.js';
import type { Language } from '../language.js';
import { FUNCTION_TYPES, heading, settings } from './heading.js';
import { exchangeLoop } from './loops.js';
import { names } from './names.js';
import { prose } from './prose.js';
import { snippets } from './snippets.js';
import { statements } from './statements.js';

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
  commentTypes: ['comment'],
  functionTypes: FUNCTION_TYPES,
  heading,
  settings,
  bodies: bracedBodies('class A { async *f() {'),
  names,
  statements,
  snippets,
  control: { loopTypes: EXCHANGED_LOOPS, exchangeLoop, branchTypes: ['if_statement'], swapBranches },
};
