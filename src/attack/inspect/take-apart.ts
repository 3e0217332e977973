import { diffChars } from 'diff';
import { InputError } from '../../core/errors.js';
import type { Opening, Placed } from '../../core/inspection.js';
import { range, rankedBy, sum } from '../../core/lists.js';
import type { Edit, Variant } from '../../core/results.js';
import { sharedEnds } from '../../core/shared-ends.js';
import { applyPicks, compatible } from '../../transforms/index.js';
import type { Inspection } from './inspection.js';

/** What the inspector first shows of a finding. It spends no paid query. */
export async function takeApart(inspection: Inspection, finding: Variant): Promise<Opening> {
  const { space, model, goal } = inspection;
  const edits = placesOf(inspection, finding);
  const checked = await inspection.check(edits.map((edit) => inspection.pick(edit)));
  return {
    sites: space.sites.map(({ kind, line, name, proven }) => ({ kind, line, name, proven })),
    edits,
    answer: goal.answer,
    before: await inspection.likeliest(space.original),
    after: checked.valid ? await inspection.likeliest(checked.program) : [],
    hasGradients: model.gradients !== undefined,
    hasGenerator: model.generator !== undefined,
  };
}

/**
 * The sites and choices that write a variant. An edit's description may fit several, such as two literals on one
 * line, so those are tried in order of how near they bring the text.
 */
export function placesOf(inspection: Inspection, { edits, source }: Variant): Placed[] {
  const { parsed } = inspection.space;
  const textWith = (placed: readonly Placed[]) =>
    applyPicks(
      parsed,
      placed.map((edit) => inspection.pick(edit)),
    ).source;

  function complete(
    placed: readonly Placed[],
    [options, ...rest]: Placed[][],
  ): readonly Placed[] | undefined {
    if (!options) return textWith(placed) === source ? placed : undefined;
    const fits = (option: Placed) =>
      placed.every((other) => compatible(inspection.pick(other), inspection.pick(option)));
    // Insertions at one place are written in the order of their edits, which a finding does not keep.
    const orders = (option: Placed) => range(placed.length + 1).map((at) => placed.toSpliced(at, 0, option));
    const grown = options
      .filter(fits)
      .flatMap((option) => [...new Map(orders(option).map((it) => [textWith(it), it]))]);
    for (const [, each] of grown.length > 1 ? rankedBy(grown, ([text]) => -distance(text, source)) : grown) {
      const whole = complete(each, rest);
      if (whole) return whole;
    }
    return undefined;
  }

  // With the certain edits made first, only the doubtful ones are left to differ.
  const options = edits.map((edit) => optionsFor(inspection, edit));
  const placed = complete(
    [],
    rankedBy(options, ({ length }) => -length),
  );
  if (!placed) throw new InputError(`${parsed.path}: these edits were not made with these options`);
  return [...placed];
}

function optionsFor({ space }: Inspection, { kind, line, from, to }: Edit): Placed[] {
  return space.sites.flatMap((candidate, site): Placed[] => {
    if (candidate.kind !== kind || candidate.line !== line || candidate.name !== from) return [];
    return candidate.takesWord
      ? [{ site, choice: to! }]
      : range(candidate.choices).map((choice) => ({ site, choice }));
  });
}

function distance(a: string, b: string): number {
  const [head, tail] = sharedEnds(a, b);
  const middleOf = (text: string) => text.slice(head, text.length - tail);
  return sum(
    diffChars(middleOf(a), middleOf(b)).map(({ added, removed, count }) => (added || removed ? count : 0)),
  );
}
