import { createTwoFilesPatch, diffArrays, FILE_HEADERS_ONLY } from 'diff';

const BOM = '\ufeff';

/**
 * A unified diff from `before` to `after`, for the file as it is stored. The editor hides a byte order mark and evens
 * out mixed line endings, and a patch that did the same would not apply.
 */
export function patchOf(path: string, before: string, after: string, stored = before): string {
  const mark = stored.startsWith(BOM) && !before.startsWith(BOM) ? BOM : '';
  const evenly = (text: string) => text.replaceAll('\r\n', '\n');
  // Unsaved changes leave nothing to go by but the text that was attacked.
  const original = evenly(stored) === evenly(mark + before) ? stored.slice(mark.length) : before;

  const kept = linesOf(original);
  let line = 0;
  const edited = diffArrays(linesOf(before), linesOf(after)).flatMap(({ added, removed, value }) => {
    if (added) return value;
    const lines = kept.slice(line, (line += value.length));
    return removed ? [] : lines;
  });
  return createTwoFilesPatch(`a/${path}`, `b/${path}`, mark + original, mark + edited.join(''), '', '', {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
}

function linesOf(text: string): string[] {
  return text.split(/(?<=\n)/);
}
