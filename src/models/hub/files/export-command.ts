import { basename } from 'node:path';

const TASKS: [architecture: RegExp, task: string][] = [
  [/ForSequenceClassification$/, 'text-classification'],
  [/(ForConditionalGeneration|T5WithLMHeadModel|MTModel)$/, 'text2text-generation-with-past'],
  [/(ForCausalLM|LMHeadModel)$/, 'text-generation-with-past'],
];

function quoted(word: string): string {
  // Only double quotes serve both of Windows' shells, and a path there holds none.
  if (process.platform === 'win32') return /^[\w./:\\-]+$/.test(word) ? word : `"${word}"`;
  return /^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The end of the error for a model that has no ONNX file. */
export function exportAdvice(source: string, architecture: string): string {
  const task = TASKS.find(([pattern]) => pattern.test(architecture))?.[1] ?? 'feature-extraction';
  const out = quoted(`${basename(source)}-onnx`);
  const command = `optimum-cli export onnx --model ${quoted(source)} --task ${task} ${out}`;
  return `export it with \`pip install "optimum-onnx[onnxruntime]" && ${command}\`, and use the folder ${out}`;
}
