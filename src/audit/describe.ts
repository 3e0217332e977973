// An audit's summary in words, for the terminal and the report alike.
import { counted } from '../core/counted.js';
import { onDevice } from '../core/describe-run.js';
import type { Edit } from '../core/results.js';
import { describeChange, percent as percentTo } from '../core/wording.js';
import type { Control } from './control.js';
import type { AuditSummary, Flips } from './summary.js';
import { hasWords } from './truth.js';
import type { Violations } from './violations.js';

const MOST_ANSWERS = 4;

export const percent = (share: number) => percentTo(share, 1);

/** Pairs of a heading and a sentence. */
export function factsOf(summary: AuditSummary): [string, string][] {
  const { functions, attacked, flipped, withoutSites, replayOf, control, gate, correct, byAnswer } = summary;
  const [before, after] = scoresOf(summary);
  const flips = `${flipped.toLocaleString('en')} (${percent(summary.flipRate)})`;
  const facts = {
    Read: `${counted(functions, 'function')}, ${before}`,
    ...(replayOf === undefined
      ? {
          Attacked: `${counted(attacked, 'function')}${withoutSites ? `, passing over ${withoutSites} with nothing to edit` : ''}`,
          Flipped:
            summary.editsPerFlip > 1 ? `${flips}, with ${summary.editsPerFlip.toFixed(2)} edits each` : flips,
        }
      : { Replayed: `${counted(attacked, 'flip')} of ${replayOf}`, Transferred: flips }),
    'Of right answers': correct?.attacked && correct.attacked < attacked ? describeFlips(correct) : undefined,
    'By answer': byAnswer && describeAnswers(byAnswer),
    'After the attack': after,
    'Violation rate': summary.violations && describeViolations(summary.violations),
    Cost: `${counted(summary.queries, 'query', 'queries')} in ${summary.seconds.toFixed(1)} s${onDevice(summary.device)}`,
    Control: control && describeControl(control),
    Interrupted: summary.complete ? undefined : 'these figures cover only the functions that were finished',
    Gate: gate && `${gate.passed ? 'passed' : 'failed'}: ${gate.reason}`,
  };
  return Object.entries(facts).filter((fact): fact is [string, string] => fact[1] !== undefined);
}

const describeFlips = ({ attacked, flipped }: Flips) =>
  `${flipped.toLocaleString('en')} of ${attacked.toLocaleString('en')} flipped (${percent(flipped / attacked)})`;

function describeAnswers(answers: NonNullable<AuditSummary['byAnswer']>): string | undefined {
  const parts = answers.slice(0, MOST_ANSWERS).map((flips) => `${flips.answer}: ${describeFlips(flips)}`);
  return parts.length ? parts.join('; ') : undefined;
}

function describeViolations({ sampled, reordered, violated }: Violations): string {
  if (!reordered) return `unknown, as nothing in a sample of ${sampled} can be reordered`;
  const share = `${violated.toLocaleString('en')} of ${counted(reordered, 'function')}`;
  return `${percent(violated / reordered)}: a legal reordering changed the answer for ${share}`;
}

function describeControl({ functions, rivals }: Control): string {
  const sample = `a sample of ${functions}`;
  if (!rivals.length) return `not run, as too few held in ${sample}`;
  return `${rivals.some(({ better }) => better) ? 'a' : 'no'} search without gradients clearly did better on ${sample}`;
}

function scoresOf({ task, functions, scored, cleanF1, f1, asr }: AuditSummary): [string, string?] {
  if (cleanF1 === null) return ['with no labels, so there is no truth to score the answers against'];
  const [score, parts] = hasWords(task) ? ['F1', 'words'] : ['accuracy', 'answers'];
  return [
    `${score} ${percent(cleanF1)}${scored < functions ? ` on the ${scored} with a label` : ''}`,
    f1 === null ? undefined : `${score} ${percent(f1)}; ${percent(asr!)} of the right ${parts} lost (ASR)`,
  ];
}

export function describeEdit(edit: Edit): string {
  return `${describeChange(edit)} at line ${edit.line}${edit.proven ? '' : ' (unproven)'}`;
}
