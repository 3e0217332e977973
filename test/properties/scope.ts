import { NAMES } from './program.js';

/** `unusable` only hides: it is an exception, a variable not yet set, or one that a closure may not capture. */
export type Use = 'writable' | 'readable' | 'callable' | 'unusable';

interface Variable {
  readonly name: string;
  readonly use: Use;
}

/** What the printer may refer to at one place. */
export class Scope {
  constructor(
    /** Innermost first, one for each name. */
    readonly variables: readonly Variable[] = [],
    /** The names that the language does not allow to be declared again here. */
    readonly taken: readonly string[] = [],
    readonly isInLoop = false,
  ) {}

  /** The wished name if it is free, or else the first that is. */
  freeName(wish: string): string {
    const isFree = (name: string) => !this.taken.includes(name);
    return [wish, ...NAMES].find(isFree) ?? `${wish}${this.taken.length}`;
  }

  declare(name: string, use: Use): Scope {
    const others = this.variables.filter((variable) => variable.name !== name);
    return new Scope([{ name, use }, ...others], [...this.taken, name], this.isInLoop);
  }

  pick(slot: number, ...uses: Use[]): string | undefined {
    const candidates = this.variables.filter(({ use }) => uses.includes(use));
    return candidates[slot % candidates.length]?.name;
  }

  hides(name: string): boolean {
    return this.variables.some((variable) => variable.name === name);
  }

  block(mayShadow: boolean, isInLoop = this.isInLoop): Scope {
    return new Scope(this.variables, mayShadow ? [] : this.taken, isInLoop);
  }

  /** `captured` says what becomes of a writable variable inside the closure. */
  closure(mayShadow: boolean, captured: (name: string) => Use): Scope {
    const variables = this.variables.map(({ name, use }) => ({
      name,
      use: use === 'writable' ? captured(name) : use,
    }));
    return new Scope(variables, this.taken).block(mayShadow);
  }
}
