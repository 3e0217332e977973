// What an audit's figures come to: its gate, and the reasons to doubt them.
import { counted } from '../core/counted.js';
import { percent } from './describe.js';
import type { AuditSummary } from './summary.js';

type Figures = Omit<AuditSummary, 'warnings' | 'gate'>;

/** Only evidence passes the gate: an audit that shows nothing does not. */
export function gateOf({ complete, attacked, flipRate }: Figures, maxFlipRate: number): AuditSummary['gate'] {
  const fail = (reason: string) => ({ maxFlipRate, passed: false, reason });
  if (!complete) return fail('the audit was interrupted');
  if (!attacked) return fail('no function was attacked');
  const passed = flipRate <= maxFlipRate;
  const side = passed ? 'within' : 'above';
  return {
    maxFlipRate,
    passed,
    reason: `the flip rate of ${percent(flipRate)} is ${side} the limit of ${percent(maxFlipRate)}`,
  };
}

export function warningsOf(figures: Figures, modelNote: string | undefined): string[] {
  const { control, method, timedOut, failed, truth, cleanF1 } = figures;
  const beaten = (control?.rivals ?? [])
    .filter(({ better }) => better)
    .map(
      ({ method: rival, wins, losses = 0 }) =>
        `The gradients may mislead, and the flip rate be too low: with the same queries, ${rival} search flipped ` +
        `${control!.flipped + wins - losses} of ${control!.functions} sampled functions, and ${method} flipped ` +
        `${control!.flipped}. Audit again with --method black-box.`,
    );
  return [
    ...beaten,
    timedOut && `The time ran out on ${counted(timedOut, 'function')}, which a longer --timeout may flip.`,
    failed && `The attack failed on ${counted(failed, 'function')}, which the figures leave out.`,
    truth === 'label' &&
      cleanF1 === 0 &&
      'No label matches the answer that the model gave. If the two are spelled differently, use --label-map.',
    modelNote,
  ].filter((warning) => typeof warning === 'string');
}
