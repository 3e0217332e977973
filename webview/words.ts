// How the page writes numbers, answers and sites.
import type { SiteLabel } from '../src/core/inspection.js';

export function percent(probability: number): string {
  if (probability < 0.0001) return '<0.01%';
  if (probability > 0.999 && probability < 1) return '>99.9%';
  return `${(100 * probability).toPrecision(probability > 0.99 ? 3 : 2)}%`;
}

export const signed = (value: number) => String(Number(value.toFixed(2))).replace('-', '−');

export const answerText = (prediction: string) => prediction || '(nothing)';

export const kindText = ({ kind }: SiteLabel) => kind.replaceAll('-', ' ');

export function siteText(site: SiteLabel): string {
  const name = site.name ?? kindText(site).replace('insert ', '');
  // A parameter may have a rename and an alias.
  return `${name}${site.kind === 'alias-parameter' ? ' alias' : ''}, line ${site.line}`;
}
