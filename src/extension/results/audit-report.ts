import { ThemeIcon, TreeItemCollapsibleState, type Uri } from 'vscode';
import { append } from '../../core/collections.js';
import { counted } from '../../core/counted.js';
import { rankedBy } from '../../core/lists.js';
import type { AuditedFunction, AuditReply } from '../../protocol/surveys.js';
import type { Action } from '../outcome.js';
import { percent } from '../wording.js';
import type { Row } from './results-view.js';
import { attackRow, noteRow } from './rows.js';

const MOST_SKIPPED_LISTED = 200;

/** What an audit has found so far, as the rows of a tree. */
export class AuditReport {
  private readonly byFile = new Map<string, AuditedFunction[]>();
  private readonly attacked = new Set<string>();
  private flipped = 0;
  /** `stopped`, if the audit ended without a summary. */
  ending?: AuditReply | 'stopped';

  constructor(
    private readonly locate: (path: string) => { uri: Uri; name: string },
    private readonly opener: (result: AuditedFunction, uri: Uri) => Action,
  ) {}

  add(result: AuditedFunction): void {
    // An audit whose process dies starts again.
    if (this.attacked.has(result.id)) return;
    this.attacked.add(result.id);
    append(this.byFile, result.file, result);
    if (result.flipped) this.flipped++;
  }

  get headline(): string {
    const { flipped, ending } = this;
    const attacked = this.attacked.size;
    const share = flipped ? ` (${percent(flipped / attacked)})` : '';
    const count = `${flipped.toLocaleString('en')} of ${counted(attacked, 'function')} flipped${share}`;
    if (!ending) return attacked ? `${count} so far…` : 'reading…';
    if (ending === 'stopped') return `${count} before the audit stopped.`;
    return ending.unattacked
      ? `${count}. Another ${counted(ending.unattacked, 'was', 'were')} not attacked.`
      : `${count}.`;
  }

  /** The files with the most flips come first. */
  rows(): Row[] {
    const files = rankedBy([...this.byFile.keys()].sort(), (path) => flipsIn(this.byFile.get(path)!));
    const ending = typeof this.ending === 'object' ? this.ending : undefined;
    return [
      ...(ending?.warnings ?? []).map((warning) => noteRow(warning, 'warning')),
      ...files.map((path) => this.fileRow(path)),
      ...folded(
        'Skipped',
        'debug-step-over',
        (ending?.skipped ?? []).map((message) => noteRow(message)),
      ),
      ...folded(
        'Summary',
        'info',
        (ending?.facts ?? []).map(([heading, fact]) => noteRow(heading, undefined, fact)),
      ),
    ];
  }

  private fileRow(path: string): Row {
    const results = this.byFile.get(path)!;
    const { uri, name } = this.locate(path);
    return {
      id: path,
      label: name,
      resourceUri: uri,
      iconPath: ThemeIcon.File,
      description: `${flipsIn(results)} of ${results.length} flipped`,
      children: () =>
        rankedBy(results, ({ line }) => -line).map((result) =>
          attackRow(result.function, result, this.opener(result, uri)),
        ),
    };
  }
}

const flipsIn = (results: readonly AuditedFunction[]) => results.filter(({ flipped }) => flipped).length;

function folded(label: string, icon: string, rows: Row[]): Row[] {
  if (!rows.length) return [];
  const rest = rows.splice(MOST_SKIPPED_LISTED).length;
  const children = () => (rest ? [...rows, noteRow(`and ${rest.toLocaleString('en')} more`)] : rows);
  return [{ ...noteRow(label, icon), collapsibleState: TreeItemCollapsibleState.Collapsed, children }];
}
