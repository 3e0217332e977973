// The ways in which a running program can read a function's variables by name.
import { memo } from '../../core/memo.js';
import type { FunctionAnalysis } from '../analysis.js';
import type { Reference } from '../scopes.js';
import { frameReader, namesReadFromFrames } from './file-facts.js';

/** `"x" in dir()` tells of one variable only, and a name in a string is neither renamed nor reused. */
const TEST_OF_ONE_NAME = /^["']\w+["'] +(not +)?in +(dir|locals|vars)\(\)$/;

/** How any of the variables may be read, if they may. */
export function reflection(fn: FunctionAnalysis): string | undefined {
  const reader = frameReader(fn.file);
  if (reader) return `the file reads variables by name with \`${reader}\``;
  const call = variableReaders(fn).find(({ node }) => !TEST_OF_ONE_NAME.test(node.parent!.parent!.text));
  return call && `\`${call.name}\` reads the function's variables by name`;
}

/** Whether some variable may be read where the dependence graph sees no use of it. */
export function hasUnseenReads(fn: FunctionAnalysis): boolean {
  return variableReaders(fn).length > 0 || namesReadFromFrames(fn.file).size > 0;
}

const variableReaders = memo((fn: FunctionAnalysis) => fn.referencesIn(fn.node).filter(readsVariables));

function readsVariables({ name, binding, node }: Reference): boolean {
  if (binding) return false;
  if (name !== 'vars' && name !== 'dir') return name === 'locals' || name === 'eval' || name === 'exec';
  const argument = node.isIn('call', 'function') ? node.parent!.child('arguments')!.children[0] : undefined;
  return !argument || argument.type.endsWith('splat');
}
