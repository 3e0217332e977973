import type { Node as ParserNode } from 'web-tree-sitter';
import { IN_CLASS } from '../c-family/style.js';
import type { Heading, Setting } from '../language.js';

const DECLARATIONS = ['function_declaration', 'generator_function_declaration', 'method_definition'];
export const FUNCTION_EXPRESSIONS = ['arrow_function', 'function_expression', 'generator_function'];
export const FUNCTION_TYPES = [...DECLARATIONS, ...FUNCTION_EXPRESSIONS];

/** For each node that can give a function expression its name, the field that holds the name. */
const NAME_FIELDS: Record<string, string | undefined> = {
  variable_declarator: 'name',
  assignment_expression: 'left',
  pair: 'key',
  field_definition: 'property',
  public_field_definition: 'name',
};

export function heading(node: ParserNode): Heading | undefined {
  const own = node.childForFieldName('name');
  if (own) {
    const isConstructor = own.text === 'constructor' && node.parent?.type === 'class_body';
    return { name: own, start: node.startIndex, isConstructor };
  }
  const holder = node.parent;
  const field = NAME_FIELDS[holder?.type ?? ''];
  const target = field === undefined ? undefined : holder?.childForFieldName(field);
  const name = target?.type === 'member_expression' ? target.childForFieldName('property') : target;
  if (!name?.type.endsWith('identifier') || name.startIndex > node.startIndex) return undefined;
  return { name, start: holder!.startIndex, isConstructor: false };
}

const IN_BRACKETS: Setting = ['(\n', '\n)'];
const IN_OBJECT: Setting = ['({\n', '\n})'];

/** The guess saves only time: a parse that fails costs many that succeed. */
export function settings(source: string): Setting[] {
  if (/^((async\s+)?function\b|[\w$]+[.[])/.test(source)) return [IN_BRACKETS, IN_CLASS, IN_OBJECT];
  return /^[\w$]+\s*:/.test(source) ? [IN_OBJECT, IN_CLASS, IN_BRACKETS] : [IN_CLASS, IN_BRACKETS, IN_OBJECT];
}
