import { markdownTable, rate } from '../figures.js';
import { ABLATIONS, FALSE_POSITIVES, PUBLISHED, publishedAt } from './published.js';
import type { Results } from './results.js';
import { advantage, asr, estimate, falsePositives, shown, totalsOf } from './scores.js';
import { APPENDIX_METHODS, EXHAUSTIVE, grid, STRENGTHS, TABLE_METHODS, type Cell } from './studies.js';

type Published = (typeof PUBLISHED)['python' | 'java'];

const labelOf = (method: Cell['method']) =>
  method === 'equal-random' ? '`random`, equal cost' : `\`${method}\``;
const fixed = (value?: number) => value?.toFixed(1) ?? '';

/** Tables 1 and 4. */
export function attackTable(results: Results, paper?: Published): string {
  const lines = grid(TABLE_METHODS).map((cell) => {
    const rows = results.rows(cell);
    const { flipped, attacked, f1, queries } = totalsOf(rows);
    const asrAmong = (constructors: boolean) =>
      shown(
        estimate(
          rows.filter(({ isConstructor }) => isConstructor === constructors),
          asr,
        ),
      );
    return {
      Method: labelOf(cell.method),
      k: cell.k,
      ASR: shown(estimate(rows, asr)),
      ...(paper && { "Paper's ASR": fixed(publishedAt(paper.asr, cell)) }),
      F1: fixed(100 * f1),
      ...(paper && { "Paper's F1": fixed(publishedAt(paper.f1, cell)) }),
      'ASR, constructors': asrAmong(true),
      'ASR, others': asrAmong(false),
      Flipped: rate(flipped, attacked),
      Queries: Math.round(queries / attacked),
    };
  });
  const all = results.rows({ method: 'auto', k: 1 });
  const limit = totalsOf(results.rows(EXHAUSTIVE));
  return [
    `${all.length} functions, ${all.filter(({ isConstructor }) => isConstructor).length} of them constructors.`,
    markdownTable(lines),
    `At k=1, \`exhaustive\` flips ${rate(limit.flipped, limit.attacked)} of the first ${limit.attacked}, ` +
      'counting without a search those that another method flipped with one edit.',
  ].join('\n\n');
}

const COMPARISONS: readonly [Cell['method'], Cell['method']][] = [
  ['ao', 'baseline'],
  ['jo', 'baseline'],
  ['ao-rs', 'ao'],
  ['jo-rs', 'jo'],
  ['auto', 'ao-rs'],
  ['auto', 'equal-random'],
];

/** Differences in ASR between methods on the same functions, which is what the paper's findings are. */
export function findingsTable(columns: Record<string, { results: Results; paper?: Published }>): string {
  const lines = STRENGTHS.flatMap((k) =>
    COMPARISONS.map((methods) => {
      const [ours, other] = methods.map((method) => ({ method, k })) as [Cell, Cell];
      const cells = Object.entries(columns).flatMap(([title, { results, paper }]): [string, string][] => {
        const [first, second] = [ours, other].map((cell) => publishedAt(paper?.asr, cell));
        const gap = first === undefined || second === undefined ? undefined : first - second;
        const measured: [string, string] = [title, shown(advantage(results.rows(ours), results.rows(other)))];
        return paper ? [measured, [`Paper, ${title}`, fixed(gap)]] : [measured];
      });
      return { Gain: methods.map(labelOf).join(' over '), k, ...Object.fromEntries(cells) };
    }),
  );
  return markdownTable(lines);
}

/** Table 5. */
export function falsePositiveTable(results: Results): string {
  return markdownTable(
    grid(APPENDIX_METHODS).map((cell) => ({
      Method: labelOf(cell.method),
      k: cell.k,
      'False positives': shown(estimate(results.rows(cell), falsePositives)),
      Paper: fixed(publishedAt(FALSE_POSITIVES, cell)),
    })),
  );
}

/** Table 6, without its first row, which is in Table 1. */
export function ablationTable(python: Results, masked: Results): string {
  const table = markdownTable(
    grid(APPENDIX_METHODS).map((cell) => ({
      Method: labelOf(cell.method),
      k: cell.k,
      'ASR without prints': shown(estimate(python.rows({ ...cell, withoutPrints: true }), asr)),
      'Paper, without prints': fixed(publishedAt(ABLATIONS.withoutPrints.asr, cell)),
      'ASR, trained without names': shown(estimate(masked.rows(cell), asr)),
      'Paper, trained without names': fixed(publishedAt(ABLATIONS.masked.asr, cell)),
    })),
  );
  const [ours, theirs] = [
    [python.cleanF1, masked.cleanF1],
    [ABLATIONS.all.f1, ABLATIONS.masked.f1],
  ].map((scores) => scores.map(fixed).join(' to '));
  return `${table}\n\nTraining without names takes F1 from ${ours!} (the paper: ${theirs!}).`;
}
