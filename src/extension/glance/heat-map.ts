import {
  DecorationRangeBehavior,
  Disposable,
  Hover,
  type HoverProvider,
  MarkdownString,
  type Position,
  Range,
  type TextDocument,
  ThemeColor,
  window,
} from 'vscode';
import type { Sensitivity, TriedName } from '../../core/sensitivity.js';
import type { OutlinedFunction } from '../../protocol/glance.js';
import type { VariableTarget } from '../attacks/attack-commands.js';
import { COMMANDS } from '../commands.js';
import { isOwnCode } from '../documents.js';
import { setting } from '../settings.js';
import { inCode, percent } from '../wording.js';
import { heatLevelOf } from './heat-level.js';
import type { Sight } from './sight.js';
import type { Watcher } from './watcher.js';

/** The line says what the colour says. */
const BANDS = [
  { name: 'High', line: 'solid', width: 2 },
  { name: 'Medium', line: 'dashed', width: 1 },
  { name: 'Low', line: 'dotted', width: 1 },
] as const;

/** In lines. What is already known is drawn this far beyond the view. */
const MARGIN = 100;

/** Marks each variable by how far renaming it moves the model, and names its worst names in a hover. */
export class HeatMap implements HoverProvider, Disposable {
  private readonly styles = BANDS.map(({ name, line, width }) =>
    window.createTextEditorDecorationType({
      backgroundColor: new ThemeColor(`misnomer.heat${name}Background`),
      borderColor: new ThemeColor(`misnomer.heat${name}Border`),
      borderStyle: line,
      borderWidth: `0 0 ${width}px 0`,
      rangeBehavior: DecorationRangeBehavior.ClosedClosed,
    }),
  );
  private readonly listening: Disposable;

  constructor(private readonly watcher: Watcher) {
    this.listening = watcher.onDidChange(() => this.draw());
  }

  provideHover(document: TextDocument, position: Position): Hover | undefined {
    const sight = this.watcher.sightOf(document);
    if (!sight?.isCurrent || !setting('heatMap', document.uri)) return undefined;
    const around = sight.functions.filter(
      ({ firstLine, lastLine }) => firstLine <= position.line + 1 && position.line < lastLine,
    );
    const mark = marksIn(sight, around).findLast(({ range }) => range.contains(position));
    if (!mark) return undefined;
    const target = {
      uri: document.uri.toString(),
      selector: mark.fn.selector,
      offset: document.offsetAt(mark.range.start),
    };
    return new Hover(describe(mark.variable, target), mark.range);
  }

  dispose(): void {
    Disposable.from(this.listening, ...this.styles).dispose();
  }

  private draw(): void {
    for (const editor of window.visibleTextEditors) {
      const sight = this.watcher.sightOf(editor.document);
      const isOn = sight && isOwnCode(editor.document) && setting('heatMap', editor.document.uri);
      // Meanwhile the editor moves the old marks with the text.
      if (isOn && !sight.isCurrent) continue;
      const marks = isOn ? marksIn(sight, sight.inView([editor], MARGIN)) : [];
      BANDS.forEach((band, i) =>
        editor.setDecorations(
          this.styles[i]!,
          marks.filter(({ variable }) => heatLevelOf(variable) === band.name).map(({ range }) => range),
        ),
      );
    }
  }
}

function marksIn(sight: Sight, functions: readonly OutlinedFunction[]) {
  return functions.flatMap((fn) => {
    const { heat } = sight.glanceAt(fn);
    const at = (offset: number) => sight.document.positionAt(fn.span.start + offset);
    return (Array.isArray(heat) ? heat : []).flatMap((variable) =>
      variable.places.map(({ start, end }) => ({ fn, variable, range: new Range(at(start), at(end)) })),
    );
  });
}

function describe(variable: Sensitivity, target: VariableTarget): MarkdownString {
  const { name, worst, tried } = variable;
  const row = ({ name: newName, prediction, confidence, flipped, lossRise }: TriedName) =>
    tableRow(
      inCode(newName),
      `$(${flipped ? 'zap' : 'shield'})&nbsp;${inCode(prediction)}&nbsp;${percent(confidence)}`,
      likelihood(lossRise),
    );
  // A link's address ends at a parenthesis, which a file's name may hold.
  const argument = encodeURIComponent(JSON.stringify([target]))
    .replaceAll('(', '%28')
    .replaceAll(')', '%29');
  const lines = [
    `**${heatLevelOf(variable)} sensitivity** to ${inCode(name)} · worst of ${tried} names`,
    '',
    tableRow('Name', 'Answer', 'Old answer'),
    '|:--|:--|:--|',
    ...worst.map(row),
    '',
    `[Attack this variable](command:${COMMANDS.attackVariable}?${argument}) · [Hide heat map](command:${COMMANDS.toggleHeatMap})`,
  ];
  const markdown = new MarkdownString(lines.join('\n'), true);
  markdown.isTrusted = { enabledCommands: [COMMANDS.attackVariable, COMMANDS.toggleHeatMap] };
  return markdown;
}

/** A hover's table has no padding of its own. */
const tableRow = (...cells: string[]) => `| ${cells.join('&ensp; | ')} |`;

function likelihood(lossRise: number): string {
  const times = Math.exp(lossRise);
  if (times < 1.05) return 'no less likely';
  if (times > 1e6) return 'all but ruled out';
  return `${times.toLocaleString('en', { maximumSignificantDigits: 2 })}× less likely`;
}
