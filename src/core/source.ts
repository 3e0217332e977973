/** A file's text, saved or not. A byte order mark stays in the text, so that results keep it. */
export interface SourceFile {
  /** Names the file in messages, and gives the language by its extension. */
  readonly path: string;
  readonly text: string;
  /** The editor's identifier of the language, such as `python`, for a path that does not tell. */
  readonly language?: string;
}

/** One function, as a model receives it. */
export interface Program {
  readonly language: string;
  readonly name: string;
  readonly source: string;
  /** For a variant, the text before an attack's edits. */
  readonly unedited?: string;
}

/** Picks one function of a file. With both fields, the function must satisfy both. */
export interface FunctionSelector {
  readonly function?: string;
  /** The innermost function that holds this line, counted from 1. */
  readonly line?: number;
  /** Tells apart functions that share `line`: a place in the text, in UTF-16 code units. */
  readonly offset?: number;
}
