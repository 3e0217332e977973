import type { SourceFile } from '../core/source.js';
import { parse } from '../languages/index.js';

const FENCE = /^\uFEFF?( {0,8})```+([^\r\n`]*)(?:\r\n?|\n|$)/gm;
const FENCE_AFTER_WORDS = /(?<=[^\s`] ?)```\w*(?=\r?\n|$)/g;

/** The code in a reply that may be Markdown. The detector and the tests both get this text and no other. */
export async function withoutFences(file: SourceFile): Promise<SourceFile> {
  const text = file.text.replace(FENCE_AFTER_WORDS, '\n$&');
  const fences = [...text.matchAll(FENCE)];
  if (!fences.length) return file;
  // Grammars take backticks for quotes. Question marks parse only inside a string or a comment.
  const marked = await parse({ ...file, text: file.text.replaceAll('```', '???') });
  if (marked.errorLine === undefined) return file;

  if (!fences[0]![2]!.trim()) {
    // A prompt that opens the fence leaves the reply only to close it.
    const opening = await parse({ ...file, text: text.slice(0, fences[0]!.index) });
    if (opening.errorLine === undefined && opening.functions.length) return { ...file, text: opening.text };
  }
  const blocks = fences.flatMap(({ 0: fence, 1: indent = '', 2: info = '', index }, i) => {
    if (i % 2) return [];
    const code = text.slice(index + fence.length, fences[i + 1]?.index);
    // A session at the prompt only shows the code in use.
    if (code.trimStart().startsWith('>>>')) return [];
    return {
      tag: info.trim().toLowerCase().split(' ')[0]!,
      code: code.replace(new RegExp(`^${indent}`, 'gm'), ''),
    };
  });
  const { dialects } = marked.language;
  const tags = dialects.flatMap(({ editorIds, extensions }) => [
    ...editorIds,
    ...extensions.map((end) => end.slice(1)),
  ]);
  const tagged = blocks.filter(({ tag }) => tags.includes(tag.replace(/\d+$/, '')));
  const chosen = tagged.length ? tagged : blocks.filter(({ tag }) => !tag);
  return { ...file, text: chosen.map(({ code }) => code).join('') };
}
