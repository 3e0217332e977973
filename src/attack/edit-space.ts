import { append } from '../core/collections.js';
import { range } from '../core/lists.js';
import { memo } from '../core/memo.js';
import type { Program } from '../core/source.js';
import type { WordList } from '../core/word-list.js';
import { SUB_TOKEN } from '../core/words.js';
import { programOf, type FunctionInfo, type ParsedFile } from '../languages/index.js';
import type { Blend } from '../models/index.js';
import type { Candidate, Move, Point, SearchSite } from '../search/index.js';
import { compatible, renderFunction, type Pick, type Site } from '../transforms/index.js';
import { Selection } from '../transforms/selection.js';

/** Stands in a hole whose text has no weight. Any short word would do. */
const PLACEHOLDER = 'x';

const emptyIndex = () => ({
  moves: [] as Move[],
  selection: new Selection(),
  byChoice: new Map<Pick['choice'], Pick[]>(),
});

/** Translates between a search's numbers and one function's sites, words and text. */
export class EditSpace {
  readonly original: Program;
  readonly searchSites: readonly SearchSite[];
  private indexed = emptyIndex();

  /** Every site must accept at least one of the words. */
  constructor(
    readonly parsed: ParsedFile,
    readonly fn: FunctionInfo,
    readonly sites: readonly Site[],
    readonly wordList: WordList,
  ) {
    const { words } = wordList;
    this.original = programOf(parsed, fn);
    const legalWords = memo((accepts: (word: string) => boolean) =>
      range(words.length).filter((word) => accepts(words[word]!)),
    );
    this.searchSites = sites.map((site) => ({
      takesWord: site.takesWord,
      replaces: site.takesWord && site.occurrences.length > 0,
      places: site.takesWord ? site.occurrences.length : 0,
      // Most attacks end before they have looked at most sites.
      get choices() {
        return site.takesWord ? legalWords(site.accepts) : range(site.choices);
      },
    }));
  }

  picks(candidate: Candidate): Pick[] {
    return candidate.map((move) => this.pick(move));
  }

  fits(candidate: Candidate, move: Move): boolean {
    // A search builds a candidate move by move, so the index of the last one usually needs only to be extended.
    if (this.indexed.moves.some((known, i) => known !== candidate[i])) this.indexed = emptyIndex();
    const { moves, selection, byChoice } = this.indexed;
    for (const added of candidate.slice(moves.length)) {
      const pick = this.pick(added);
      moves.push(added);
      selection.tryAdd(pick);
      append(byChoice, pick.choice, pick);
    }
    const pick = this.pick(move);
    const namesakes = (pick.site.takesWord && byChoice.get(pick.choice)) || [];
    return selection.isOpen(pick.site) && namesakes.every((other) => compatible(other, pick));
  }

  program(candidate: Candidate): Program {
    return this.variant(renderFunction(this.parsed, this.fn, this.picks(candidate)).source);
  }

  variant(source: string): Program {
    return { ...this.original, source, unedited: this.original.source };
  }

  blend({ moves, mixtures }: Point): Blend {
    const mixed = mixtures.map(({ site, kept }) => ({
      site: this.sites[site]!,
      choice: (kept !== undefined && this.sites[site]!.name) || PLACEHOLDER,
    }));
    const { source, holes } = renderFunction(this.parsed, this.fn, [...mixed, ...this.picks(moves)]);
    return {
      program: this.variant(source),
      holes: mixtures.map(({ site, kept = 0, weights }, i) => ({
        spans: holes[i]!,
        // An insertion has no name of its own to keep.
        kept: this.searchSites[site]!.replaces ? kept : 0,
        weights,
      })),
    };
  }

  /** A candidate, with one hole for each sub-token of its last move's word. */
  blendBySubToken(candidate: Candidate): Blend {
    const picks = this.picks(candidate);
    const { source, holes } = renderFunction(this.parsed, this.fn, picks);
    const parts = [...String(picks.at(-1)!.choice).matchAll(SUB_TOKEN)];
    return {
      program: this.variant(source),
      holes: parts.map(({ 0: part, index }) => ({
        spans: holes.at(-1)!.map(({ start }) => ({ start: start + index, end: start + index + part.length })),
        kept: 1,
      })),
    };
  }

  private pick({ site: index, choice }: Move): Pick {
    const site = this.sites[index]!;
    return { site, choice: site.takesWord ? this.wordList.words[choice]! : choice };
  }
}
