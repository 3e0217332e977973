import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SourceFile } from '../../src/core/source.js';

export interface Case extends SourceFile {
  readonly output: string;
}

export function casesOf(language: string): Case[] {
  const folder = join(import.meta.dirname, '..', 'cases', language);
  const read = (name: string) => readFileSync(join(folder, name), 'utf8');
  return readdirSync(folder)
    .filter((name) => !name.endsWith('.out'))
    .map((path) => ({ path, text: read(path), output: read(path.replace(/\.\w+$/, '.out')) }));
}
