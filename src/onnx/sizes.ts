import { setOf } from '../core/collections.js';
import type { Graph } from './graph.js';

const MEASURES = setOf('Shape Size');
/** These make something large out of a few numbers. */
const FILLS = setOf('ConstantOfShape Expand EyeLike OneHot Pad Range Resize Tile');
const MOST_AXES = 8;

/**
 * For a graph that is opened with `hideShapes`. The runtime still knows the ranks of its lists of sizes, and would
 * compare each with every other value, but it plans nothing for an output. They are tiny, and need not be fetched.
 */
export function withSizesAsOutputs(graph: Graph): Graph {
  const sizes = new Set<string>();
  const isSmall = (name: string) =>
    sizes.has(name) || (graph.constants.get(name)?.data.length ?? Infinity) <= MOST_AXES;
  for (const { op, inputs, outputs } of graph.nodes) {
    const isArithmetic = !FILLS.has(op) && inputs.some((name) => sizes.has(name)) && inputs.every(isSmall);
    if (MEASURES.has(op) || isArithmetic) sizes.add(outputs[0]!);
  }
  return { ...graph, outputs: [...new Set([...graph.outputs, ...sizes])] };
}
