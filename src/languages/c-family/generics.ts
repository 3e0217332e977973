import type { Node } from '../node.js';
import type { Binder } from '../scopes.js';

/** A grammar may take `a < b, c > d` for type arguments, so a type there that is spelled like a variable may be one. */
export function pinIfMisread(type: Node, binder: Binder): void {
  const context = type.parent!.type;
  if ((context === 'type_arguments' || context === 'generic_type') && /^[a-z]/.test(type.text)) {
    binder.pinAll(type.text, 'the parser reads it as a type in one place');
  }
}
