import type { ParsedFile } from './parse.js';

export interface ImportAlias {
  readonly alias: string;
  /** What it stands for, such as `os.system`. */
  readonly name: string;
}

/** The names that a file's imports give with `as`, in any scope. */
export function importAliasesOf({ syntax }: ParsedFile): ImportAlias[] {
  return syntax.root
    .filter(({ type }) => type === 'aliased_import' || type === 'import_specifier')
    .flatMap((node) => {
      const [name, alias] = [node.child('name')?.text, node.child('alias')?.text];
      if (!name || !alias || name === 'default') return [];
      // A relative import starts with dots.
      const module = node.parent?.child('module_name')?.text.replace(/^\.+/, '');
      return { alias, name: (module ? `${module}.${name}` : name).replace(/[\s\\]/g, '') };
    });
}
