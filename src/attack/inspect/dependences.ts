import { setImmediate } from 'node:timers/promises';
import { PAID_QUERIES, type Dependences, type Swap } from '../../core/inspection.js';
import { analyse, dependenceGraph } from '../../languages/index.js';
import type { Node } from '../../languages/node.js';
import { findSites } from '../../transforms/index.js';
import { PlannedSite } from '../../transforms/planned-site.js';
import { reorder } from '../../transforms/reorder.js';
import type { Subject } from '../subject.js';
import type { Inspection } from './inspection.js';

const MOST_STATEMENTS = 200;
const LONGEST_TEXT = 120;

/** The function's dependence graph, and what `reorder` makes of each pair of neighbours. It needs no model. */
export function dependencesOf(subject: Subject): Dependences {
  const fn = analyse(subject.parsed, subject.fn);
  const { statements: all, edges } = dependenceGraph(fn);
  const statements = all.slice(0, MOST_STATEMENTS);
  const indices = new Map(statements.map((statement, index) => [statement, index]));
  const depthOf = (node: Node): number => {
    const holder = node.closest((ancestor) => indices.has(ancestor));
    return holder ? 1 + depthOf(holder) : 0;
  };

  const proposals = new Map(reorder.propose(fn).map((proposal) => [proposal.at, proposal]));
  const swaps = fn.blocks.flatMap((block) =>
    block.statements.flatMap((statement, i): Swap[] => {
      const [first, second] = [indices.get(statement), indices.get(block.statements[i + 1]!)];
      if (first === undefined || second === undefined) return [];
      const { objection } = proposals.get(statement.start)!;
      const status = !objection ? 'proved' : objection.isDoubt ? 'unproven' : 'refused';
      return [{ first, second, status, reason: objection?.reason }];
    }),
  );
  return {
    statements: statements.map((statement) => ({
      line: fn.lines.lineAt(statement.start),
      text: /^.*/.exec(statement.text)![0].slice(0, LONGEST_TEXT),
      depth: depthOf(statement),
    })),
    edges: edges.flatMap((edge) => {
      const [from, to] = [indices.get(edge.from), indices.get(edge.to)];
      return from === undefined || to === undefined ? [] : [{ from, to, kind: edge.kind, name: edge.name }];
    }),
    swaps: swaps.sort((a, b) => a.first - b.first),
    omitted: all.length - statements.length,
  };
}

/** The same graph, with the model's answer after each swap that the validator accepts. */
export async function withAnswers(inspection: Inspection, graph: Dependences): Promise<Dependences> {
  const { space, model, options } = inspection;
  const { statements } = dependenceGraph(analyse(space.parsed, space.fn));
  const { sites } = findSites(space.parsed, space.fn, { kinds: ['reorder'], allowUnproven: true });
  const swaps = graph.swaps.map((swap) => ({ ...swap }));
  for (const site of sites.slice(0, PAID_QUERIES)) {
    const [moved] = PlannedSite.of(site).plan.claims!;
    const swap = swaps.find(({ first }) => statements[first] === moved);
    await setImmediate();
    if (options.signal?.aborted) break;
    const checked = swap && (await inspection.check([{ site, choice: 0 }]));
    if (checked?.valid)
      swap!.prediction = (await model.predict([checked.program], options.signal))[0]!.prediction;
  }
  return { ...graph, swaps };
}
