import { expect, it } from 'vitest';
import { Allowance } from '../../src/attack/allowance.js';
import { EditSpace } from '../../src/attack/edit-space.js';
import { exactly } from '../../src/attack/goal.js';
import { RelaxedOracle } from '../../src/attack/relaxed-oracle.js';
import { subjectOf } from '../../src/attack/subject.js';
import { wordListOf } from '../../src/core/word-list.js';
import { loadModel } from '../../src/index.js';
import { findSites } from '../../src/transforms/index.js';
import { WORD_COUNTER } from '../support/samples.js';

it.each(['rename-local', 'alias-parameter', 'insert-dead-code'] as const)(
  'gives the true slope by z at a site of %s',
  async (kind) => {
    const model = await loadModel('summarizer', { device: 'cpu', threads: 1 });
    const { parsed, fn } = await subjectOf(WORD_COUNTER, {});
    const space = new EditSpace(
      parsed,
      fn,
      findSites(parsed, fn, { kinds: [kind] }).sites,
      wordListOf(['socket']),
    );
    const oracle = new RelaxedOracle(space, model.gradients!, exactly('count words'), new Allowance({}), 16);
    const at = (z: number) => ({
      moves: [],
      mixtures: [{ site: 0, kept: 1 - z, weights: Float32Array.of(z) }],
    });

    for (const z of [0.4, 1]) {
      const { weights, kept } = (await oracle.slopes([at(z)], 'cross-entropy'))[0]![0]!;
      const [ahead = 0, behind = 0] = await oracle.losses([at(z + 0.005), at(z - 0.005)], 'cross-entropy');
      const slope = weights[0]! - kept;
      expect(Math.abs((ahead - behind) / 0.01 - slope)).toBeLessThan(0.02 * (1 + Math.abs(slope)));
    }
  },
);
