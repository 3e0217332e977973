import { contains, type Span } from '../core/span.js';
import { countWhile } from '../core/collections.js';
import type { ParsedFile } from '../languages/index.js';
import { isLineEnd } from '../languages/lines.js';
import { Node } from '../languages/node.js';
import { WORD, type Code, type Rewrite } from '../languages/rewrite.js';
import { PlannedSite } from './planned-site.js';
import type { Pick } from './site.js';

/** An edited text, and where each piece of it came from. */
export interface Composition {
  readonly source: string;
  /** For each pick, where its word stands. */
  readonly holes: Span[][];
  /** Where each node stands that an edit carried into new code, in order. */
  readonly carried: readonly Carried[];
  /** The offset in the file of the character at `offset`, or of the name that it replaces. Undefined if it is new. */
  originOf(offset: number): number | undefined;
}

type Carried = Span & { readonly original: Node };

/** A rewrite of one pick, with the rewrites that lie inside its span. */
interface Step extends Rewrite {
  readonly pick: number;
  readonly inner: Step[];
}

/** Makes the picks' edits in a span of a file. What they change outside it is left out. */
export function compose(parsed: ParsedFile, span: Span, picks: readonly Pick[]): Composition {
  const writer = new Writer(parsed, picks);
  writer.copy(span, nest(span, picks));
  return writer;
}

/** An insertion at the start of a rewrite comes before it, not inside it. */
function nest(within: Span, picks: readonly Pick[]): Step[] {
  const steps: Step[] = [];
  picks.forEach(({ site, choice }, pick) => {
    for (const { span, parts } of PlannedSite.of(site).rewritesFor(choice)) {
      if (contains(within, span)) steps.push({ span, parts, pick, inner: [] });
    }
  });
  const rank = ({ span }: Step) => (span.start === span.end ? within.end + 1 : span.end);
  steps.sort((a, b) => a.span.start - b.span.start || rank(b) - rank(a));

  const outermost: Step[] = [];
  const open: Step[] = [];
  for (const step of steps) {
    while (open.length > 0 && open.at(-1)!.span.end <= step.span.start) open.pop();
    (open.at(-1)?.inner ?? outermost).push(step);
    open.push(step);
  }
  return outermost;
}

class Writer implements Composition {
  source = '';
  readonly holes: Span[][];
  readonly carried: Carried[] = [];
  private readonly copies: (Span & { origin: number })[] = [];
  /** Added to the start of every line. */
  private indent = '';
  private isAtLineStart = false;

  constructor(
    private readonly file: ParsedFile,
    private readonly picks: readonly Pick[],
  ) {
    this.holes = picks.map(() => []);
  }

  originOf(offset: number): number | undefined {
    const copy = this.copies[countWhile(this.copies, ({ start }) => start <= offset) - 1];
    return copy && offset < copy.end ? copy.origin + offset - copy.start : undefined;
  }

  /** Writes a span of the original, with those of the steps that start in it. */
  copy({ start, end }: Span, steps: readonly Step[]): void {
    let at = start;
    for (let index = countWhile(steps, ({ span }) => span.start < start); index < steps.length; index++) {
      const step = steps[index]!;
      if (step.span.start >= end) break;
      this.write(this.file.text.slice(at, step.span.start), at);
      this.render(step.parts, step);
      at = step.span.end;
    }
    this.write(this.file.text.slice(at, end), at);
  }

  private render(parts: Code, step: Step): void {
    for (const part of parts) {
      if (part === WORD) this.writeWord(step);
      else if (typeof part === 'string') {
        this.write(
          part.includes('\n')
            ? part.replaceAll('\n', this.file.syntax.lines.lineEndAt(step.span.start))
            : part,
        );
      } else if ('parts' in part) {
        const outer = this.indent;
        this.indent += part.indent;
        this.render(part.parts, step);
        this.indent = outer;
      } else if (part instanceof Node) this.carry(part, step.inner);
      else this.copy(part, step.inner);
    }
  }

  private carry(original: Node, steps: readonly Step[]): void {
    const [index, next] = [this.carried.length, this.copies.length];
    this.copy(original, steps);
    const first = this.copies[next];
    // An edit of its first statement may have made several of it, and a comment at its end may now be its parent's.
    if (first?.origin === original.start && original.codeEnd === original.end)
      this.carried.splice(index, 0, { original, start: first.start, end: this.source.length });
  }

  private writeWord({ pick, span }: Step): void {
    const { site, choice } = this.picks[pick]!;
    const word = String(choice);
    const replacesName = site.name !== undefined && span.start < span.end;
    this.write(word, replacesName ? span.start : undefined);
    this.holes[pick]!.push({ start: this.source.length - word.length, end: this.source.length });
  }

  private write(text: string, origin?: number): void {
    if (text === '') return;
    if (this.indent === '') this.append(text, origin);
    else this.writeIndented(text, origin);
  }

  private writeIndented(text: string, origin: number | undefined): void {
    for (const { 0: line, index } of text.matchAll(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g)) {
      if (this.isAtLineStart && !isLineEnd(line[0])) this.source += this.indent;
      this.append(line, origin === undefined ? undefined : origin + index);
    }
  }

  private append(text: string, origin: number | undefined): void {
    const start = this.source.length;
    if (origin !== undefined) this.copies.push({ start, end: start + text.length, origin });
    this.source += text;
    this.isAtLineStart = isLineEnd(text.at(-1));
  }
}
