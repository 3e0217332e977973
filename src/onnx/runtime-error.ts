import { messageOf, ModelError } from '../core/errors.js';

/** What a failed assertion in the runtime's C++ puts before its message. */
const PLACE_IN_SOURCE = /\S+\.(?:cc|h):\d+ .*? was false\. (?=\S)/;

/** Words a failure of ONNX Runtime for a user. `file` is the one that was being opened, if any. */
export function runtimeError(cause: unknown, file?: string): ModelError {
  const said = messageOf(cause).replace(/\s+/g, ' ').trim().replace(PLACE_IN_SOURCE, '');
  return new ModelError(
    (file && damageTo(file, said)) ?? missingEntry(said) ?? `ONNX Runtime failed: ${said}`,
    { cause },
  );
}

export const notOnnx = (file: string) =>
  `${file} is cut short, or is no ONNX file (a clone needs \`git lfs pull\`)`;

function damageTo(file: string, said: string): string | undefined {
  if (/Protobuf parsing failed|No graph was found|Missing opset/.test(said)) return notOnnx(file);
  if (said.includes('can not be read in full')) return `the weights beside ${file} are cut short`;
  const [, missing] = /External data path does not exist: "(.*)"/.exec(said) ?? [];
  return missing && `its weights, ${missing}, are missing`;
}

function missingEntry(said: string): string | undefined {
  const [, index, last] = /out of data bounds, idx=(\d+) .*?\[-?\d+,(\d+)\]/.exec(said) ?? [];
  return (
    index &&
    `the model has no token or position ${index}, as its table ends at ${last!}; ` +
      'check that tokenizer.json and config.json are its own'
  );
}
