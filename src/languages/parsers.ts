import { Language as Grammar, Parser } from 'web-tree-sitter';
import { assetPath } from '../assets.js';

const wasm = (name: string) => assetPath('dist', 'grammars', `${name}.wasm`);

let runtime: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parser>>();

/** The one parser of a grammar, loaded on first use. */
export function parserFor(grammar: string): Promise<Parser> {
  let parser = parsers.get(grammar);
  if (!parser) parsers.set(grammar, (parser = load(grammar)));
  return parser;
}

async function load(grammar: string): Promise<Parser> {
  await (runtime ??= Parser.init({ locateFile: () => wasm('web-tree-sitter') }));
  return new Parser().setLanguage(await Grammar.load(wasm(`tree-sitter-${grammar}`)));
}
