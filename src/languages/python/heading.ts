import type { Node as ParserNode } from 'web-tree-sitter';
import type { Heading, Setting } from '../language.js';

const NEXT_LINE_OF_CODE = /^([ \t]*)[^\s#]/gm;

export function heading(node: ParserNode, text: string): Heading | undefined {
  const name = node.childForFieldName('name');
  if (!name) return undefined;
  const isBroken =
    node.childForFieldName('body')?.childCount === 0 || isCutShort(node, text) || hasMisreadMatch(node, text);
  return { name, start: node.startIndex, isConstructor: name.text === '__init__', isBroken };
}

/** A method may have kept the indentation that it had in its class. */
export function settings(source: string): Setting[] {
  const isIndented = /[ \t]/.test(source[source.search(/\S/) - 1] ?? '');
  const alone: Setting = ['', '\n'];
  return isIndented ? [['class Snippet:\n', '\n'], alone] : [alone];
}

/** What the mask has missed: an annotation that starts on the line after its target is a `case`. */
function hasMisreadMatch(node: ParserNode, text: string): boolean {
  if (!/\bmatch *[[(]/.test(text.slice(node.startIndex, node.endIndex))) return false;
  return node.descendantsOfType('assignment').some((assignment) => {
    const [left, type] = [assignment.childForFieldName('left')!, assignment.childForFieldName('type')];
    return type !== null && left.text.startsWith('match') && type.startPosition.row > left.endPosition.row;
  });
}

/** Recovering from an error, the parser may end a function while its indented lines go on. */
function isCutShort(node: ParserNode, text: string): boolean {
  NEXT_LINE_OF_CODE.lastIndex = node.endIndex;
  return (NEXT_LINE_OF_CODE.exec(text)?.[1]?.length ?? 0) > node.startPosition.column;
}
