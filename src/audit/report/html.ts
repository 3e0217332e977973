// report.html: one file that needs no network. Every text goes through the renderer, which escapes it.
import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { h, render } from './preact.js';
import { assetPath } from '../../assets.js';
import type { AuditSummary } from '../summary.js';
import { breakdowns } from './breakdowns.js';
import { filters, functionRow } from './functions.js';
import { overview, skippedList } from './overview.js';
import type { Survey } from './survey.js';

/** Later rows start hidden, so that a long report opens quickly. */
const FIRST_PAGE = 50;

/** Written in pieces, so that the results are never all in memory. */
export async function* htmlReport(
  summary: AuditSummary,
  options: Record<string, unknown>,
  survey: Survey,
): AsyncGenerator<string> {
  const [style, script] = await Promise.all([asset('audit-report.css'), asset('audit-report.js')]);
  const only = (text: string) => `'sha256-${hash('sha256', text, 'base64')}'`;
  const policy = `default-src 'none'; style-src ${only(style)}; script-src ${only(script)}; base-uri 'none'; form-action 'none'`;
  const head = [
    h('meta', { charset: 'utf-8' }),
    h('meta', { 'http-equiv': 'Content-Security-Policy', content: policy }),
    h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    h('title', null, `Misnomer audit of ${summary.model}`),
  ];
  yield `<!doctype html>\n<html lang="en"><head>${head.map((node) => render(node)).join('')}<style>${style}</style></head><body><main>`;
  yield render(overview(summary, options));
  yield render(breakdowns(summary, options.k, survey));
  yield render(filters(survey));
  yield '<div id="functions">';
  let count = 0;
  for await (const result of survey.results())
    yield `\n${render(functionRow(result, survey, count++ >= FIRST_PAGE))}`;
  yield '</div>';
  yield render(h('button', { id: 'more', 'data-page': FIRST_PAGE, hidden: true }, 'Show more'));
  if (summary.skipped.length) yield render(skippedList(summary));
  yield `</main><script>${script}</script></body></html>\n`;
}

const asset = (name: string) => readFile(assetPath('dist', name), 'utf8');
