// A classifier's course: to give each function of a data set its label.
import { hash } from 'node:crypto';
import { InputError } from '../../core/errors.js';
import { Random } from '../../core/random.js';
import { labelLossInputs, withLabelLoss } from '../../models/classifier/loss.js';
import { readText, textInputs, type TextToken } from '../../models/classifier/text.js';
import type { StoredClassifier } from '../../models/folder.js';
import { SAMPLE_PROGRAM } from '../../models/sample.js';
import { countVocabulary } from '../count-vocabulary.js';
import { inherit } from '../inherit.js';
import type { Labelled } from '../labelled.js';
import { ARCHITECTURES } from '../networks/architectures.js';
import { classifier } from '../networks/classifier.js';
import type { Course } from './course.js';

const MAX_TOKENS = 1024;
const MOST_LABELS = 1000;
/** A model that is never certain keeps a slope to follow, and a loss that means something as a reward. */
const SMOOTHING = 0.1;

interface Example {
  readonly tokens: readonly TextToken[];
  readonly label: string;
}

export function labelsCourse(
  path: string,
  functions: readonly Labelled[],
): Course<StoredClassifier, Example> {
  const distinct = (key: 'label' | 'language') => [...new Set(functions.map((fn) => fn[key]))].sort();
  const [labels, languages] = [distinct('label'), distinct('language')];
  if (labels.length < 2 || labels.length > MOST_LABELS)
    throw new InputError(
      `${path}: a classifier needs 2 to ${MOST_LABELS} different labels, not ${labels.length}`,
    );
  return {
    digest: hash('sha256', functions.map((fn) => hash('sha256', JSON.stringify(fn))).join()),
    size: functions.length,
    parent: 'summarizer',
    defaults: () => ({
      architecture: 'classifier',
      batchSize: 32,
      epochs: 4,
      ...ARCHITECTURES.transformer.size,
    }),
    firstModel(recipe, parent) {
      const vocabulary =
        parent?.vocabulary ??
        countVocabulary(
          functions.map((fn) => ({ ...fn, project: path })),
          MAX_TOKENS,
          2,
        );
      const graph = inherit(
        classifier(vocabulary, labels.length, recipe, new Random(recipe.seed)),
        vocabulary,
        parent,
      );
      return { task: 'classify', limits: { maxTokens: MAX_TOKENS }, labels, languages, vocabulary, graph };
    },
    lessons: ({ graph, vocabulary, limits }) => ({
      objective: withLabelLoss(graph),
      example: (index) => ({
        tokens: readText(functions[index]!.source, limits.maxTokens),
        label: functions[index]!.label,
      }),
      sample: { tokens: readText(SAMPLE_PROGRAM.source), label: labels[0]! },
      feeds: (examples) => ({
        ...textInputs(
          vocabulary,
          examples.map(({ tokens }) => tokens),
        ),
        ...labelLossInputs(
          labels,
          examples.map(({ label }) => label),
          'cross-entropy',
          SMOOTHING,
        ),
      }),
    }),
  };
}
