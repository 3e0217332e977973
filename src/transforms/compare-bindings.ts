import type { Kind } from '../core/kinds.js';
import type { Binding, Reference, Resolution } from '../languages/index.js';
import type { Composition } from './compose.js';
import type { Pick } from './site.js';

/** Says how the names in some code have changed their meaning, if they have. */
type Comparison = (before: Resolution, after: Resolution) => string | undefined;

/** Variables must correspond one to one, counting a parameter and its alias as one. Free names must stay as they are. */
export function compareBindings(composition: Composition, picks: readonly Pick[]): Comparison {
  const aliases = renamesOf(picks, 'alias-parameter');
  const fieldRenames = renamesOf(picks, 'rename-field');
  const isNew = ({ start }: { start: number }) => composition.originOf(start) === undefined;

  return (before, after) => {
    const unmatched = new Map(before.references.map((reference) => [reference.node.start, reference]));
    const forward = new Map<Binding, Binding>();
    const backward = new Map<Binding, Binding>();
    /** From each alias to its parameter. */
    const copies = new Map<Binding, Binding>();
    const copied = new Set<Binding>();
    let latestVariable: Binding | undefined;

    /** New code may use its own variables, and may copy a parameter to one. */
    function isHarmless({ binding }: Reference): boolean {
      if (!binding) return true;
      if (isNew(binding.declaration)) {
        latestVariable = binding;
        return true;
      }
      if (!latestVariable || !aliases.has(`${binding.name} ${latestVariable.name}`)) return false;
      copies.set(latestVariable, binding);
      copied.add(binding);
      return true;
    }

    function meansTheSame(old: Reference, { name, binding }: Reference): boolean {
      if (!old.binding || !binding)
        return old.binding === binding && (old.name === name || fieldRenames.has(`${old.name} ${name}`));
      if (copied.has(binding)) return false;
      const variable = copies.get(binding) ?? binding;
      if (isNew(variable.declaration)) return false;
      if (
        (forward.get(old.binding) ?? variable) !== variable ||
        (backward.get(variable) ?? old.binding) !== old.binding
      )
        return false;
      forward.set(old.binding, variable);
      backward.set(variable, old.binding);
      return true;
    }

    for (const reference of after.references) {
      const origin = composition.originOf(reference.node.start);
      if (origin === undefined) {
        if (isHarmless(reference)) continue;
        return `new code uses the variable \`${reference.name}\``;
      }
      const old = unmatched.get(origin);
      if (old?.access !== reference.access || !meansTheSame(old, reference)) {
        return `\`${reference.name}\` does not mean what ${old ? `\`${old.name}\`` : 'it'} did`;
      }
      unmatched.delete(origin);
    }
    const [lost] = unmatched.values();
    return lost && `a use of \`${lost.name}\` is gone`;
  };
}

function renamesOf(picks: readonly Pick[], kind: Kind): Set<string> {
  return new Set(
    picks.filter(({ site }) => site.kind === kind).map(({ site, choice }) => `${site.name!} ${choice}`),
  );
}
