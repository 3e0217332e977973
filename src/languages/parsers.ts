import { Language as Grammar, Parser } from 'web-tree-sitter';
import { assetPath } from '../assets.js';
import { LANGUAGES } from './registry.js';

const wasm = (name: string) => assetPath('dist', 'grammars', `${name}.wasm`);

let runtime: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parser>>();
const loaded = new Map<string, Parser>();

/** The one parser of a grammar, loaded on first use. */
export function parserFor(grammar: string): Promise<Parser> {
  let parser = parsers.get(grammar);
  if (!parser) parsers.set(grammar, (parser = load(grammar)));
  return parser;
}

/** Loads every grammar, for code that cannot wait when it meets a language. */
export async function loadParsers(): Promise<void> {
  for (const { grammar } of LANGUAGES.flatMap(({ dialects }) => dialects)) await parserFor(grammar);
}

export function loadedParser(grammar: string): Parser {
  const parser = loaded.get(grammar);
  if (!parser) throw new Error(`the grammar of ${grammar} is needed before \`loadParsers\` has run`);
  return parser;
}

async function load(grammar: string): Promise<Parser> {
  await (runtime ??= Parser.init({ locateFile: () => wasm('web-tree-sitter') }));
  const parser = new Parser().setLanguage(await Grammar.load(wasm(`tree-sitter-${grammar}`)));
  loaded.set(grammar, parser);
  return parser;
}
