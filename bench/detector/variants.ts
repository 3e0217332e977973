// More training text from each pair. Both functions get the same treatment, so that only the fix tells them apart.
import { diffArrays } from 'diff';
import type { Random } from '../../src/core/random.js';
import type { Pair } from './pairs.js';

/** Parameters and assigned names, roughly: the text is often Python 2, or a fragment. */
const LOCAL = /(?<=^\s*def .*[(,]\s*)\w+(?=\s*[,)])|(?<=^\s*)\w+(?= = )/gm;

export const localsOf = (source: string) =>
  [...new Set(source.match(LOCAL))].filter((name) => name !== 'self');

/** The heading, the changed lines, and the lines within `reach` of a change. */
export function excerpt(pair: Pair, reach: number): Pair {
  const linesOf = (source: string) => source.split(/\r?\n/).filter((line) => line.trim());
  const lines = diffArrays(linesOf(pair.vulnerable), linesOf(pair.safe), {
    comparator: (a, b) => a.trim() === b.trim(),
  }).flatMap(({ value, added, removed }) => value.map((text) => ({ text, added, removed })));
  const isNear = (place: number) =>
    lines.slice(Math.max(0, place - reach), place + reach + 1).some(({ added, removed }) => added || removed);
  const kept = lines.filter((_, place) => place === 0 || isNear(place));
  const without = (side: 'added' | 'removed') =>
    kept.flatMap((line) => (line[side] ? [] : line.text)).join('\n');
  return { ...pair, vulnerable: without('added'), safe: without('removed') };
}

/** Gives about half of the locals one of `names`. */
export function renamed(pair: Pair, names: readonly string[], random: Random): Pair {
  const locals = localsOf(`${pair.vulnerable}\n${pair.safe}`).filter(() => random.below(2));
  const renames = new Map(locals.map((name) => [name, random.pick(names)]));
  const rename = (source: string) => source.replace(/(?<![.%\w])\w+/g, (name) => renames.get(name) ?? name);
  return { ...pair, vulnerable: rename(pair.vulnerable), safe: rename(pair.safe) };
}

/** Half of the time, spells a shell command and a formatted string as newer code does. Few of the pairs are that new. */
export function modernised(pair: Pair, random: Random): Pair {
  if (random.below(2)) return pair;
  const call = random.pick(['run', 'call', 'check_output', 'Popen']);
  // The fixes of commands sent over SSH turn a string into a list. Run locally, the string would need a shell.
  const modernise = (source: string, shell: string) =>
    source
      .replace(/[\w.]*_run_ssh\((.*)\)$/gm, `subprocess.${call}($1${shell})`)
      .replace(/os\.system\((.*)\)/g, `subprocess.${call}($1, shell=True)`)
      .replace(/"([^"{\n]*)\{0?\}([^"{\n]*)"\.format\(([\w.]+)\)/g, 'f"$1{$3}$2"')
      .replace(/"([^"%{\n]*)%[sd]([^"%{\n]*)" ?% ?([\w.]+)(?![\w.([])/g, 'f"$1{$3}$2"');
  return { ...pair, vulnerable: modernise(pair.vulnerable, ', shell=True'), safe: modernise(pair.safe, '') };
}
