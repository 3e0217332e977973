import type { Node as ParserNode } from 'web-tree-sitter';
import type { Heading } from '../language.js';

const NEXT_LINE_OF_CODE = /^([ \t]*)[^\s#]/gm;

export function heading(node: ParserNode, text: string): Heading | undefined {
  const name = node.childForFieldName('name');
  if (!name) return undefined;
  const isBroken = node.childForFieldName('body')?.childCount === 0 || isCutShort(node, text);
  return { name, start: node.startIndex, isConstructor: name.text === '__init__', isBroken };
}

/** Recovering from an error, the parser may end a function while its indented lines go on. */
function isCutShort(node: ParserNode, text: string): boolean {
  NEXT_LINE_OF_CODE.lastIndex = node.endIndex;
  return (NEXT_LINE_OF_CODE.exec(text)?.[1]?.length ?? 0) > node.startPosition.column;
}
