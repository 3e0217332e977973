import { METHOD_SUMMARIES, type MethodName } from '../../core/methods.js';
import type { PanelState } from '../../protocol/panel.js';

/** What `misnomer attack --json` would print for the variant on show, and whatever else has been computed. */
export function jsonOf(state: PanelState, source: string): object {
  const { report, shown, opening } = state;
  const { likeliest, isFinding, ...variant } = shown;
  const searches = (Object.keys(METHOD_SUMMARIES) as MethodName[]).map(
    (method) => [method, state[`search ${method}`]?.data] as const,
  );
  return {
    ...report,
    ...variant,
    source,
    revised: !isFinding,
    likeliest: { before: opening?.data?.before, after: likeliest },
    sites: opening?.data?.sites,
    flips: state.flips,
    landscape: state.landscape?.data,
    lossMap: state.lossMap?.data,
    searches: Object.fromEntries(searches),
    dependences: state.swapAnswers?.data ?? state.dependences?.data,
  };
}
