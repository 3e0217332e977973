import { note } from './output.js';

export function noteSyntaxError(path: string, { errorLine }: { errorLine?: number }): void {
  if (errorLine !== undefined)
    note(`${path}: the code around the syntax error at line ${errorLine} was skipped`);
}
