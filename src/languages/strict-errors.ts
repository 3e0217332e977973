import { startsLine } from './lines.js';
import type { Node } from './node.js';
import type { ParsedFile } from './parse.js';

/** The line of a syntax error, including those that the grammar lets pass and that a reply which is cut off often has. */
export function errorLineOf(parsed: ParsedFile): number | undefined {
  const known = parsed.errorLine ?? parsed.functions.find((fn) => fn.errorLine !== undefined)?.errorLine;
  if (known !== undefined) return known;
  // Reading every node also meets the limit on nesting here, and not in the middle of a search.
  const [fault] = parsed.syntax.root.filter(
    (node) => !parsed.language.snippets.isFreeForm && isMisplaced(node, parsed),
  );
  return fault && parsed.syntax.lines.lineAt(fault.start);
}

function isMisplaced(node: Node, { text, language, syntax: { lines } }: ParsedFile): boolean {
  const isBlock = ({ type }: Node) => language.statements.blockTypes.includes(type);
  if (isBlock(node) && !node.children.length) return true;
  if (node.type === 'return_statement' && !node.closest(({ type }) => language.functionTypes.includes(type)))
    return true;
  const { parent } = node;
  if (!parent || (parent.parent && !isBlock(parent)) || !startsLine(text, node.start)) return false;
  return lines.indentAt(node.start) !== (parent.parent ? lines.indentAt(parent.children[0]!.start) : '');
}
