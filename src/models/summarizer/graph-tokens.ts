// SymC's view of a function: nothing in a token depends on the order of independent statements, or on the name of
// a local. docs/symc.md gives the argument.
import { countWhile } from '../../core/collections.js';
import type { Program } from '../../core/source.js';
import { outlineOf, type LocalUse, type OutlinedStatement } from '../../languages/index.js';
import { Vertex } from './ancestry.js';
import { glueOf, languageOf, Lexer, LOCAL, type Token } from '../words/tokenize.js';

export interface GraphToken extends Token {
  readonly statement: Vertex;
  /** Among the statement's own tokens. */
  readonly position: number;
  /** How many tokens come before it on the longest chain of dependences. */
  readonly place: number;
  /** On the last word before a statement or a block starts or ends, the marks that follow it. */
  readonly ending?: string;
  /** The same for all uses of a local. */
  readonly variable?: object;
}

type Word = Token & Pick<GraphToken, 'ending' | 'variable'>;

/** A statement's own tokens between two of its blocks. */
interface Run {
  readonly tokens: readonly GraphToken[];
  readonly place: number;
  readonly text: string;
}

/** At most `limit` tokens, the earliest first. Statements that tie are cut alike, or all passed over. */
export function graphTokens(program: Program, limit = Infinity): GraphToken[] {
  const runs = new Layout(program).runs.sort(byPlaceAndText);
  const tokens: GraphToken[] = [];
  for (let first = 0, next = 0; first < runs.length && tokens.length < limit; first = next) {
    while (next < runs.length && byPlaceAndText(runs[first]!, runs[next]!) === 0) next++;
    const share = Math.floor((limit - tokens.length) / (next - first));
    for (const run of runs.slice(first, next))
      for (const token of run.tokens.slice(0, share)) tokens.push(within(limit, token));
    if (share > 0 && share < runs[first]!.tokens.length) break;
  }
  return tokens;
}

/** What follows statements that were passed over may lie beyond the network's tables. */
function within(limit: number, token: GraphToken): GraphToken {
  if (token.place < limit) return token;
  return { ...token, place: limit - 1, position: Math.min(token.position, limit - 1) };
}

function byPlaceAndText(a: Run, b: Run): number {
  return a.place - b.place || Number(a.text > b.text) - Number(a.text < b.text);
}

/** Starts each statement as early as those that it follows allow. */
class Layout {
  readonly runs: Run[] = [];
  private readonly lexer: Lexer;
  private readonly locals: readonly LocalUse[];

  constructor(program: Program) {
    const { code, root, locals } = outlineOf(languageOf(program), program.source);
    this.lexer = new Lexer(code, program.name);
    this.locals = locals;
    this.addStatement(root, new Vertex([]), 0);
  }

  /** Returns the place after it. */
  private addStatement({ start, end, blocks }: OutlinedStatement, statement: Vertex, place: number): number {
    let position = 0;
    const addRun = (from: number, to: number) => {
      const words = this.words(from, to, from === start && statement.depth > 0);
      if (words.length === 0) return;
      this.runs.push({
        place,
        text: words.map(({ glue, word, ending = '' }) => `${glue} ${word}${ending}`).join(' '),
        tokens: words.map((word) => ({ ...word, statement, position: position++, place: place++ })),
      });
    };
    let from = start;
    for (const block of blocks) {
      addRun(from, block[0]!.start);
      place = this.addBlock(block, statement, place);
      from = block.at(-1)!.end;
    }
    addRun(from, end);
    return place;
  }

  private addBlock(block: readonly OutlinedStatement[], holder: Vertex, place: number): number {
    const added = new Map<OutlinedStatement, { vertex: Vertex; end: number }>();
    let last = place;
    for (const statement of block) {
      const earlier = statement.follows.map((other) => added.get(other)!);
      const vertex = new Vertex([holder, ...earlier.map(({ vertex }) => vertex)]);
      const start = earlier.reduce((latest, { end }) => Math.max(latest, end), place);
      const end = this.addStatement(statement, vertex, start);
      added.set(statement, { vertex, end });
      last = Math.max(last, end);
    }
    return last;
  }

  /** No mark from outside the span gets into their glue. */
  private words(start: number, end: number, startsLine: boolean): Word[] {
    const { lexer, locals } = this;
    const before = (offset: number) => countWhile(locals, (use) => use.start < offset);
    lexer.at = start;
    const pieces = locals.slice(before(start), before(end)).map((use): Word[] => {
      const upTo = use.isShorthand ? use.end : use.start;
      const spelled = lexer.wordsUpTo(upTo);
      const glue = glueOf(lexer.code.slice(lexer.at, upTo) + (use.isShorthand ? ': ' : ''));
      lexer.at = use.end;
      return [...spelled, { word: LOCAL, glue, start: use.start, end: use.end, variable: use.variable }];
    });
    const words: Word[] = [...pieces, lexer.wordsUpTo(end)].flat();
    if (words.length === 0) return words;
    if (startsLine) words[0] = { ...words[0]!, glue: words[0]!.glue || glueOf('\n') };
    return words.with(-1, { ...words.at(-1)!, ending: glueOf(`${lexer.code.slice(lexer.at, end)}\n`) });
  }
}
