// A classifier in Misnomer's own format.
import { labelLossInputs, withLabelLoss } from '../../models/classifier/loss.js';
import { CLASSIFIER_PORTS } from '../../models/classifier/ports.js';
import { Classifier } from '../../models/classifier/classifier.js';
import { ClassifierNetwork } from '../../models/classifier/network.js';
import type { StoredClassifier } from '../../models/folder.js';
import { LOSS } from '../../models/summarizer/loss.js';
import { SAMPLE_PROGRAM } from '../../models/sample.js';
import { GraphBuilder } from '../../onnx/builder.js';
import type { Feeds } from '../../onnx/session.js';
import { ownWeights } from './own-format.js';
import { pairFeeds, pairLoss } from './pair-loss.js';
import type { Pair, Trainee } from './trainee.js';

export function ownClassifier(
  name: string,
  stored: StoredClassifier,
  threads?: number,
): Omit<Trainee, 'folder'> {
  const network = new ClassifierNetwork(name, stored, {});
  const model = new Classifier(network);
  const feeds = (pairs: readonly Pair[]): Feeds => ({
    ...network.inputs(pairs.flatMap(({ clean, edited }) => [clean, edited].map(network.read))),
    ...labelLossInputs(
      stored.labels,
      pairs.flatMap(({ truth }) => [truth, truth]),
    ),
    ...pairFeeds(pairs.map(() => 1)),
  });
  const program = { ...SAMPLE_PROGRAM, language: stored.languages[0]! };
  const sample = { clean: program, edited: program, truth: stored.labels[0]! };
  return {
    ...ownWeights(name, stored, threads),
    task: 'classify',
    languages: stored.languages,
    normalize: (answer) => model.normalize(answer),
    defaults: { batchSize: 16, learningRate: 0.0004, limit: 200 },
    objective(weighing) {
      const g = new GraphBuilder(withLabelLoss(stored.graph));
      return pairLoss(g, LOSS, [g.unsqueeze(g.op('Exp', [CLASSIFIER_PORTS.logs]), 1)], weighing);
    },
    feeds: (pairs) => [feeds(pairs)],
    probe: () => feeds([sample, sample]),
    lengthOf: (one) => network.read(one).length,
  };
}
