// What an audit's figures come to: its gate, and the reasons to doubt them.
import { counted } from '../core/counted.js';
import { percent } from './describe.js';
import type { AuditSummary } from './summary.js';

const MOST_LABELS = 3;

type Figures = Omit<AuditSummary, 'warnings' | 'gate'>;

/** Only evidence passes the gate: an audit that shows nothing does not. */
export function gateOf(figures: Figures, maxFlipRate: number, unknownTarget?: string): AuditSummary['gate'] {
  const { complete, attacked, flipped, failed, timedOut, flipRate } = figures;
  const verdict = (passed: boolean, reason: string) => ({ maxFlipRate, passed, reason });
  const [rate, limit] = [`the flip rate of ${percent(flipRate)}`, `the limit of ${percent(maxFlipRate)}`];
  if (!complete) return verdict(false, 'the audit was interrupted');
  if (!attacked) return verdict(false, 'no function was attacked');
  if (flipRate > maxFlipRate) return verdict(false, `${rate} is above ${limit}`);
  if (unknownTarget !== undefined) return verdict(false, `the model never gave or scored "${unknownTarget}"`);
  if ((flipped + failed + timedOut) / (attacked + failed) > maxFlipRate) {
    const undecided = counted(failed + timedOut, 'attack');
    return verdict(false, `${undecided} that failed or timed out could put ${rate} above ${limit}`);
  }
  return verdict(true, `${rate} is within ${limit}`);
}

export function warningsOf(
  figures: Figures,
  unknownTarget: string | undefined,
  unknownLabels: readonly string[],
): string[] {
  const { control, method, timedOut, failed, truth, cleanF1 } = figures;
  const labels = unknownLabels
    .slice(0, MOST_LABELS)
    .map((label) => `"${label}"`)
    .join(' or ');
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
    (unknownLabels.length > 0 || (truth === 'label' && cleanF1 === 0)) &&
      `The model never gave ${labels ? `the label ${labels}` : 'a right answer'}. If it spells answers differently, use --label-map.`,
    unknownTarget !== undefined &&
      figures.attacked &&
      `The model never gave or scored "${unknownTarget}". Check how it spells that answer.`,
  ].filter((warning) => typeof warning === 'string');
}
