import { type Disposable, TreeItemCollapsibleState } from 'vscode';
import { counted } from '../../core/counted.js';
import { publicName } from '../../models/remote/names.js';
import { COMPARE, type Comparison } from '../../protocol/surveys.js';
import type { Attacker, Request } from '../attacks/attacker.js';
import { readCursor } from '../documents.js';
import type { Engine } from '../engine.js';
import type { Models } from '../choice/models.js';
import type { ModelPicker } from '../choice/picker.js';
import type { Task } from '../task.js';
import { ResultsView, type Row } from './results-view.js';
import { attackRow, describeChange, noteRow, verdictIcon } from './rows.js';

/** Attacks the function at the cursor on several models, and shows whose flips carry over to whom. */
export class CompareCommand implements Disposable {
  private readonly view = new ResultsView('misnomer.comparison');

  constructor(
    private readonly engine: Engine,
    private readonly models: Models,
    private readonly picker: ModelPicker,
    private readonly attacker: Attacker,
    private readonly task: Task,
  ) {}

  async run(given?: unknown): Promise<void> {
    const { document, selector } = readCursor();
    const request = this.attacker.request(document, selector);
    const models = await this.picker.several(
      document,
      Array.isArray(given) ? (given as string[]) : undefined,
    );
    for (const model of models) await this.models.approve(model);

    const comparisons = await this.task.run('Comparing models', this.engine, (token, report) =>
      this.engine.run(COMPARE, { ...request.params, models }, token, ({ done }) =>
        report(`${publicName(models[done]!.name)}, ${done + 1} of ${models.length}`),
      ),
    );
    const name = comparisons.find((each) => 'reply' in each)?.reply.result.function ?? 'this function';
    const message = `Attacks on ${name}, and their effect on the other models.`;
    this.view.update(message, () => comparisons.map((each, i) => this.rowOf(each, request, i === 0)));
    await this.view.open();
  }

  close(): Promise<void> {
    return this.view.close();
  }

  dispose(): void {
    this.view.dispose();
  }

  /** With every row unfolded, a laptop's panel has room for two models. */
  private rowOf(comparison: Comparison, { uri, params }: Request, isUnfolded: boolean): Row {
    const { model } = comparison;
    if ('failure' in comparison) return noteRow(publicName(model.name), 'error', comparison.failure);
    const { reply, transfers } = comparison;
    const row = attackRow(reply.result.model, reply.result, () =>
      this.attacker.show({ uri, params: { ...params, model } }, reply),
    );
    const children = transfers.map(({ model: other, before, after }) => ({
      ...noteRow(`on ${other}`, undefined, describeChange(before, after)),
      iconPath: verdictIcon(before !== after),
    }));
    if (!children.length) return row;
    const carried = transfers.filter(({ before, after }) => before !== after).length;
    return {
      ...row,
      description: `${row.description!} · flips ${carried} of ${counted(transfers.length, 'other')}`,
      collapsibleState: TreeItemCollapsibleState[isUnfolded ? 'Expanded' : 'Collapsed'],
      children: () => children,
    };
  }
}
