import type { Fault, Placed, Revised } from '../../core/inspection.js';
import { compatible, type Pick } from '../../transforms/index.js';
import { isIdentifier } from '../../transforms/words.js';
import type { Inspection } from './inspection.js';

const LONGEST_WORD = 100;

/** Makes the user's own choice of edits, validates the file and predicts afresh, or says why it cannot. */
export async function revise(
  inspection: Inspection,
  edits: readonly Placed[],
): Promise<Revised | { faults: Fault[] }> {
  const { model, goal, options } = inspection;
  const picks = edits.map((edit) => inspection.pick(edit));
  const faults = picks.flatMap((pick, i) => {
    const reason = faultInWord(inspection, pick) ?? clash(pick, picks.slice(0, i));
    return reason ? [{ site: edits[i]!.site, reason }] : [];
  });
  if (faults.length) return { faults };

  const checked = await inspection.check(picks);
  if (!checked.valid) return { faults: [{ reason: `The validator refuses this: ${checked.reason}.` }] };
  const [prediction] = await model.predict([checked.program], options.signal);
  const [score] = await model.score([checked.program], goal.answer, options.signal);
  return {
    ...checked.variant,
    after: { ...prediction!, loss: score!.loss },
    flipped: goal.isMetBy(prediction!.prediction),
    likeliest: await inspection.likeliest(checked.program),
  };
}

function faultInWord({ space }: Inspection, { site, choice }: Pick): string | undefined {
  if (!site.takesWord) return undefined;
  const word = String(choice);
  if (word.length > LONGEST_WORD) return `A word has at most ${LONGEST_WORD} characters.`;
  if (site.accepts(word)) return undefined;
  if (word === '') return 'Type a word, or untick this edit.';
  if (!isIdentifier(word)) return 'Use letters, digits and underscores, and no digit first.';
  if (word === site.name) return 'That is its name now.';
  if (space.parsed.language.names.isReserved(word)) return `“${word}” is reserved in this language.`;
  return `“${word}” is already used in this ${site.kind === 'rename-field' ? 'file' : 'function'}.`;
}

function clash(pick: Pick, earlier: readonly Pick[]): string | undefined {
  const other = earlier.find((each) => !compatible(each, pick));
  if (!other) return undefined;
  return other.choice === pick.choice && pick.site.takesWord
    ? 'Another edit already uses this name.'
    : `This clashes with the edit at line ${other.site.line}.`;
}
