// Which ONNX files make up the model, in optimum's flat layout or under onnx/.
import { InputError } from '../../../core/errors.js';
import type { ModelFiles } from './model-files.js';

export interface Layout {
  /** Present for a sequence-to-sequence model. */
  readonly encoder?: string;
  /** The whole model, or the decoder. */
  readonly main: string;
  /** Takes over from `main` after the first token, where the two were not merged. */
  readonly withPast?: string;
}

/** The folder, the part, and the variant, such as `_quantized`. */
const PART = /^(.*\/|)(?:encoder_model|decoder_model_merged|decoder_with_past_model|decoder_model)([^/]*)$/;
const FULL_PRECISION = /^(onnx\/)?(model|decoder_model|decoder_model_merged)\.onnx$/;

/** Undefined if there is no ONNX file. */
export function layoutOf(name: string, files: ModelFiles): Layout | undefined {
  const graphs = files.paths.filter((path) => path.endsWith('.onnx')).sort();
  if (!graphs.length) return undefined;
  const offered = [...new Set(graphs.map((path) => layoutAround(path, graphs).main))];
  const chosen = files.chosen ?? offered.find((path) => FULL_PRECISION.test(path));
  if (chosen ? graphs.includes(chosen) : offered.length === 1)
    return layoutAround(chosen ?? offered[0]!, graphs);
  const problem = chosen ? `has no ${chosen}` : 'has several ONNX files';
  throw new InputError(
    `${name}: ${problem}; choose among ${offered.join(', ')}, as in ${files.nameWith(offered[0]!)}`,
  );
}

function layoutAround(path: string, graphs: readonly string[]): Layout {
  const [, folder, variant] = PART.exec(path) ?? [];
  if (variant === undefined) return { main: path };
  const part = (stem: string) => graphs.find((each) => each === `${folder!}${stem}${variant}`);
  const [encoder, merged, first] = ['encoder_model', 'decoder_model_merged', 'decoder_model'].map(part);
  if (merged) return { encoder, main: merged };
  return first ? { encoder, main: first, withPast: part('decoder_with_past_model') } : { main: path };
}

export function graphsOf({ encoder, main, withPast }: Layout): string[] {
  return [encoder, main, withPast].filter((path) => path !== undefined);
}

/** The graphs and their external data, which exporters name after them. */
export function pathsOf(layout: Layout, { paths }: ModelFiles): string[] {
  return paths.filter((path) => graphsOf(layout).some((graph) => path.startsWith(graph)));
}
