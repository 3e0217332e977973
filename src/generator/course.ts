// A generator's course: to propose the edits that the search found.
import { hash } from 'node:crypto';
import { groupBy } from '../core/collections.js';
import { rankedBy } from '../core/lists.js';
import { Random } from '../core/random.js';
import { readText } from '../models/classifier/text.js';
import type { StoredGenerator } from '../models/folder.js';
import { GENERATOR_PORTS, generatorInputs, type Situation } from '../models/generator/inputs.js';
import { longest } from '../models/words/inputs.js';
import { SAMPLE_PROGRAM } from '../models/sample.js';
import { Vocabulary } from '../models/words/vocabulary.js';
import { GraphBuilder } from '../onnx/builder.js';
import { floats, type Graph } from '../onnx/graph.js';
import { countVocabulary } from '../training/count-vocabulary.js';
import type { Course } from '../training/courses/course.js';
import type { Finding } from './findings.js';
import { generatorNetwork } from './network.js';

const MOST = { tokens: 512, words: 2000, choices: 512, answers: 32 };
const TARGETS = 'share of each edit';

type Example = Situation & Pick<Finding, 'edits'>;

export function proposalsCourse(findings: readonly Finding[]): Course<StoredGenerator, Example> {
  return {
    digest: hash('sha256', findings.map(({ key }) => key).join()),
    size: findings.length,
    defaults: () => ({ architecture: 'generator', batchSize: 32, epochs: 8, width: 64, layers: 2 }),
    firstModel(recipe) {
      const design = {
        task: 'propose',
        limits: { maxTokens: MOST.tokens },
        kinds: commonest(findings.flatMap(({ anchors }) => anchors.map(({ kind }) => kind))),
        answers: commonest(
          findings.map(({ answer }) => answer),
          MOST.answers,
        ),
        // The differentiator needs more than one, and every fixed site has a choice 0.
        choices: commonest(
          ['0', '1', ...findings.flatMap(({ edits }) => edits.map(({ choice }) => choice))],
          MOST.choices,
        ),
      } as const;
      const { file } = countVocabulary(
        findings.map(({ program, key }) => ({ ...program, project: key })),
        MOST.tokens,
        2,
      );
      const vocabulary = new Vocabulary({ ...file, words: file.words.slice(0, MOST.words) });
      return {
        ...design,
        vocabulary,
        graph: generatorNetwork(vocabulary, design, recipe, new Random(recipe.seed)),
      };
    },
    lessons(model) {
      const anchor = { kind: 'insert-comment', spans: [] } as const;
      return {
        objective: withProposalLoss(model.graph),
        example: (index) => ({
          ...findings[index]!,
          tokens: readText(findings[index]!.program.source, model.limits.maxTokens),
        }),
        sample: { tokens: readText(SAMPLE_PROGRAM.source), anchors: [anchor, anchor], answer: '', edits: [] },
        feeds: (examples) => ({
          ...generatorInputs(model, examples),
          [TARGETS]: targetsOf(examples, model.choices),
        }),
      };
    },
  };
}

function commonest(items: readonly string[], count = Infinity): string[] {
  return rankedBy([...groupBy(items, (item) => item)], ([, group]) => group.length)
    .slice(0, count)
    .map(([item]) => item);
}

function withProposalLoss(model: Graph): Graph {
  const g = new GraphBuilder(model);
  const targets = g.input(TARGETS, 'float32', ['batch', 'sites', 'choices']);
  return g.build([g.op('Neg', [g.sum(g.mul(GENERATOR_PORTS.logs, targets), [1, 2], false)])]);
}

/** Each edit counts half as much as the one before it. */
function targetsOf(examples: readonly Example[], choices: readonly string[]) {
  const siteCount = longest(examples.map(({ anchors }) => anchors));
  const targets = floats([examples.length, siteCount, choices.length]);
  examples.forEach(({ edits }, row) => {
    edits.forEach(({ site, choice }, rank) => {
      const place = choices.indexOf(choice);
      if (place >= 0) targets.data[(row * siteCount + site) * choices.length + place] = 0.5 ** (rank + 1);
    });
  });
  return targets;
}
