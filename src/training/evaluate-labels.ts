import { groupBy } from '../core/collections.js';
import type { Model } from '../models/index.js';
import type { Labelled } from './labelled.js';

export interface LabelScore {
  label: string;
  functions: number;
  /** The share of them that the model gives this label. */
  accuracy: number;
}

export async function evaluateLabels(model: Model, functions: readonly Labelled[]): Promise<LabelScore[]> {
  const predictions = await model.predict(functions);
  const verdicts = functions.map(({ label }, i) => ({
    label,
    isRight: predictions[i]!.prediction === label,
  }));
  return [...groupBy(verdicts, ({ label }) => label)].map(([label, group]) => ({
    label,
    functions: group.length,
    accuracy: group.filter(({ isRight }) => isRight).length / group.length,
  }));
}
