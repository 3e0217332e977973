// How the editor words results. A model's answer or a file's name may hold anything, and must stay text.
import type { Edit, Prediction } from '../core/results.js';

const LONGEST = 48;

export function shortened(text: string, longest = LONGEST): string {
  const characters = Array.from(text.slice(0, 4 * longest).replace(/\s+/g, ' '));
  return characters.length > longest ? `${characters.slice(0, longest - 1).join('')}…` : characters.join('');
}

export const quoted = (answer: string) => `“${shortened(answer)}”`;

/** Rounding never makes a certainty. */
export function percent(share: number): string {
  if (share < 0.005) return '<1%';
  return share >= 0.995 && share < 1 ? '>99%' : `${Math.round(100 * share)}%`;
}

export const describeAnswer = ({ prediction, confidence }: Prediction) =>
  `${quoted(prediction)} ${percent(confidence)}`;

export function describeEdits(edits: readonly Edit[]): string {
  const describe = ({ kind, line, from, to, proven }: Edit) =>
    `${from && to ? `${shortened(from)} → ${shortened(to)}` : kind.replaceAll('-', ' ')} at line ${line}${proven ? '' : ' (unproven)'}`;
  return edits.map(describe).join(', ');
}

/** Lenses, quick picks and the status bar read `$(name)` as an icon. */
export const withoutIcons = (text: string) => text.replaceAll('$(', '$\u200b(');

/** Notifications and a view's message read `[text](command:…)` as a link. */
export const withoutLinks = (text: string) => text.replaceAll('](', ']\u200b(');

/** Markdown that shows one line of text as it is, also in a table. */
export const inCode = (text: string) =>
  `\`${shortened(text).replace(/[`\\]/g, '’').replaceAll('|', '\\|') || ' '}\``;

export const SET_KEY = 'Set API Key';

/** The engine's errors name the command line's options. */
export function inEditorTerms(message: string): string {
  return message
    .replace(/see --api-key-env/g, `see ${SET_KEY}`)
    .replace(/;? ?\(?see --(request-timeout|retries)\)?/g, '')
    .replace(' for --generator', '')
    .replace('--prompt, --labels and --served-model are', '--prompt and --labels are')
    .replace(/--(prompt|labels)\b/g, 'misnomer.$1')
    .replace('takes no prompt and no labels', '$&; clear misnomer.prompt and misnomer.labels');
}
