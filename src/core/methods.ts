/** The searches, by name, as a person is told of them. search/index.ts holds their code. */
export const METHOD_SUMMARIES = {
  auto: 'Gradients propose words and exact scores choose. Black-box, for a model without gradients',
  random: 'Random edits',
  baseline: 'One gradient step at random sites',
  jo: 'Joint optimisation of sites and words',
  ao: 'Alternating optimisation of sites and words',
  'jo-rs': 'Joint optimisation with randomized smoothing',
  'ao-rs': 'Alternating optimisation with randomized smoothing',
  'black-box': 'Queries alone',
  learned: "A learned generator's proposals alone. Only for a model that has one",
  exhaustive: 'Every single edit. Slow',
} as const;

export type MethodName = keyof typeof METHOD_SUMMARIES;

const WITHOUT_GRADIENTS: readonly MethodName[] = ['black-box', 'random', 'learned', 'exhaustive'];

export const usesGradients = (method: MethodName = 'auto') => !WITHOUT_GRADIENTS.includes(method);
