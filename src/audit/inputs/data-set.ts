// JSON Lines data sets: one record a line, with code and perhaps a label and a language.
import * as z from 'zod';
import { InputError } from '../../core/errors.js';
import { parseJson } from '../../core/read-json.js';
import type { SourceFile } from '../../core/source.js';
import { dialectOf, languageById, languageOfPath } from '../../languages/registry.js';

export interface DataSetOptions {
  /** `code` by default, and `source` for a corpus's records. If it is given, folders are searched for data sets. */
  readonly codeField?: string;
  /** `label` by default. */
  readonly labelField?: string;
  /** `language` by default. It may hold a language's name, an extension or a file's name. */
  readonly languageField?: string;
  /** The language of records that state none. */
  readonly language?: string;
  /** The model's answer for each of the data set's labels, where the two are spelled differently. */
  readonly labelMap?: Readonly<Record<string, string>>;
}

export const isDataSet = (path: string) => /\.(jsonl|ndjson)$/i.test(path);
/** In a format that is not read. */
export const isOtherDataSet = (path: string) =>
  /\.(json|[ct]sv|parquet|arrow|(jsonl|ndjson)\.\w+)$/i.test(path);

/** A corpus is known by its records' shape, since in other data sets `source` often says where the code came from. */
export function codeFieldOf(record: object, given?: string): string {
  return (
    given ?? ('isConstructor' in record && 'source' in record && !('code' in record) ? 'source' : 'code')
  );
}

const Fields = z.record(z.string(), z.unknown(), 'not a JSON object');

/** `line.path` names the record in messages. */
export function readRecord(line: SourceFile, options: DataSetOptions) {
  const { labelField = 'label', languageField = 'language' } = options;
  if (line.text.trimStart().startsWith('['))
    throw new InputError(`${line.path}: a JSON array, but a data set has one object on each line`);
  const record = parseJson(line.path, line.text, Fields);
  const fields = new Map(Object.entries(record));
  const codeField = codeFieldOf(record, options.codeField);
  const code = fields.get(codeField);
  if (typeof code !== 'string') {
    const present = [...fields.keys()].slice(0, 20).join(', ');
    throw new InputError(
      `${line.path}: no code in a field "${codeField}"; --code-field can name: ${present}`,
    );
  }
  const stated = scalar(fields.get(languageField)) ?? options.language;
  if (stated === undefined) {
    throw new InputError(`${line.path}: no field "${languageField}"; use --language-field or --language`);
  }
  const language = stated.toLowerCase();
  const path = `code.${language}`;
  if (!languageById(language) && !languageOfPath(path))
    throw new InputError(`${line.path}: unsupported language "${stated.slice(-80)}"`);
  return {
    text: code.replace(/^\uFEFF/, ''),
    language: dialectOf({ path, language, text: code }).dialect.editorIds[0]!,
    label: scalar(fields.get(labelField)),
  };
}

export function expectedFor(
  label: string | undefined,
  { labelMap = {} }: DataSetOptions,
): string | undefined {
  return label !== undefined && Object.hasOwn(labelMap, label) ? labelMap[label] : label;
}

function scalar(value: unknown): string | undefined {
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return (typeof value === 'string' && value.trim()) || undefined;
}
