import {
  commands,
  type Disposable,
  EventEmitter,
  TreeItem,
  TreeItemCollapsibleState,
  type TreeView,
  window,
} from 'vscode';
import { withoutIcons, withoutLinks } from '../wording.js';

export interface Row extends Partial<TreeItem> {
  description?: string;
  children?: () => Row[];
}

/** A tree in the bottom panel that is there only while it has results. */
export class ResultsView implements Disposable {
  private rows: () => Row[] = () => [];
  private readonly changes = new EventEmitter<undefined>();
  private readonly view: TreeView<Row>;

  constructor(private readonly id: string) {
    this.view = window.createTreeView<Row>(id, {
      treeDataProvider: {
        onDidChangeTreeData: this.changes.event,
        getChildren: (row) => (row ? row.children?.() : this.rows()),
        getTreeItem: (row) =>
          Object.assign(new TreeItem('', row.children && TreeItemCollapsibleState.Expanded), row),
      },
    });
  }

  /** `rows` is called only when the editor draws the tree, so updates are cheap. */
  update(message: string, rows: () => Row[]): void {
    this.view.message = withoutIcons(withoutLinks(message));
    this.rows = rows;
    this.changes.fire(undefined);
  }

  async open(): Promise<void> {
    await commands.executeCommand('setContext', `${this.id}.isOpen`, true);
    await commands.executeCommand(`${this.id}.focus`);
  }

  async close(): Promise<void> {
    this.update('', () => []);
    await commands.executeCommand('setContext', `${this.id}.isOpen`, false);
  }

  dispose(): void {
    this.view.dispose();
  }
}
