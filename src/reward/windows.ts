import { argMax } from '../core/lists.js';
import type { Program } from '../core/source.js';
import type { Model, Score } from '../models/index.js';

/** In characters. Looking no further for a window's end than needed keeps the cost linear. */
const FIRST_REACH = 4096;

/** A model without a length limit, or gradients: it reads a long program in windows, of which the worst counts. */
export function windowed(model: Model, label: string): Model {
  /** An edit leaves most windows as they were. */
  const known = new Map<string, Score>();
  const keyOf = ({ name, source }: Program) => `${name}\n${source}`;
  async function worstWindows(programs: readonly Program[], signal?: AbortSignal) {
    const windows = programs.map((program) => windowsOf(program, model));
    const fresh = [...new Map(windows.flat().map((window) => [keyOf(window), window])).values()].filter(
      (window) => !known.has(keyOf(window)),
    );
    (await model.score(fresh, label, signal)).forEach((score, i) => known.set(keyOf(fresh[i]!), score));
    return windows.map((own) => {
      const ownScores = own.map((window) => known.get(keyOf(window))!);
      const worst = argMax(ownScores.map(({ loss }) => loss));
      return { window: own[worst]!, score: ownScores[worst]! };
    });
  }
  return {
    name: model.name,
    task: model.task,
    device: model.device,
    score: async (programs, _, signal) => (await worstWindows(programs, signal)).map(({ score }) => score),
    predict: async (programs, signal) =>
      model.predict(
        (await worstWindows(programs, signal)).map(({ window }) => window),
        signal,
      ),
    normalize: (answer) => model.normalize(answer),
    reading: ({ source }) => source,
    overflow: () => undefined,
    warmUp: () => model.warmUp(),
    close: () => model.close(),
  };
}

/** They overlap by half, so that no call is seen only in two halves. */
function windowsOf(program: Program, model: Model): Program[] {
  const windows: Program[] = [];
  for (let rest = program.source; ;) {
    const end = fittingLength({ ...program, source: rest }, model);
    windows.push({ ...program, source: rest.slice(0, end) });
    if (end === rest.length) return windows;
    const middle = Math.ceil(end / 2);
    const lineStart = rest.lastIndexOf('\n', middle) + 1;
    rest = rest.slice(lineStart > end / 4 ? lineStart : middle);
  }
}

function fittingLength(program: Program, model: Model): number {
  for (let reach = FIRST_REACH; ; reach *= 2) {
    const overflow = model.overflow({ ...program, source: program.source.slice(0, reach) });
    if (overflow) return Math.max(1, overflow.offset);
    if (reach >= program.source.length) return program.source.length;
  }
}
