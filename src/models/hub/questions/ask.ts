import { counted } from '../../../core/counted.js';
import { InputError } from '../../../core/errors.js';
import { SAMPLE_PROGRAM } from '../../sample.js';
import type { Configs } from '../files/configs.js';
import type { Settings } from '../files/manifest.js';
import type { Network } from '../network/network.js';
import type { Purpose } from '../network/wiring.js';
import { framingOf, isChat, templateOf } from '../text/framing.js';
import { Reader } from '../text/reader.js';
import { Tokenizer } from '../text/tokenizer.js';
import { classification } from './classification.js';
import { generation } from './generation.js';
import { nearness } from './nearness.js';
import type { Question } from './question.js';
import { review } from './review.js';

/** A network, and how it is asked about a function. */
export interface Asking {
  readonly network: Network;
  readonly reader: Reader;
  readonly question: Question;
  /** Of the network's output. */
  readonly rank: number;
  readonly note?: string;
}

const DEFAULT_NEW_TOKENS = 16;
/** Settings that would otherwise be passed over in silence. */
const NOT_FOR: Record<Purpose, (keyof Settings)[]> = {
  classify: ['query', 'threshold', 'pooling', 'maxNewTokens'],
  generate: ['query', 'threshold', 'pooling'],
  embed: ['labels', 'maxNewTokens'],
};

export async function ask(
  purpose: Purpose,
  network: Network,
  configs: Configs,
  settings: Settings,
): Promise<Asking> {
  const misplaced = NOT_FOR[purpose].find((key) => settings[key] !== undefined);
  if (misplaced) throw new InputError(`its task is to ${purpose}, which takes no ${misplaced}`);
  const { wiring } = network;
  const { labels, maxNewTokens = DEFAULT_NEW_TOKENS } = settings;
  const tokenizer = new Tokenizer(configs.tokenizer, configs.tokenizerConfig);
  const reader = new Reader(tokenizer, framingOf(tokenizer, wiring, configs, settings, maxNewTokens));
  const { dims } = await network.output(reader.read(SAMPLE_PROGRAM).ids.slice(0, 8));

  function questionOf(): Question {
    if (purpose === 'classify') return classification(dims, configs, settings);
    if (purpose === 'embed') return nearness(dims, network, reader, configs, settings);
    const isPlainDecoder = wiring.kind === 'decoder' && !isChat(wiring, configs, settings);
    // A tokenizer that puts a blank before every text has already written the gap.
    const addsBlank = tokenizer.decode(tokenizer.encode('a a').slice(-1), true) === 'a';
    const gap = isPlainDecoder && !addsBlank && /\S$/.test(reader.textOf(SAMPLE_PROGRAM).text) ? ' ' : '';
    if (!labels) {
      const endTokens = [configs.config.eos_token_id ?? []].flat();
      return generation(network, tokenizer, gap, { maxNewTokens, endTokens, isOneLine: isPlainDecoder });
    }
    if (settings.prompt === undefined) {
      throw new InputError(
        `labels need a prompt that asks for them, such as "{code}\\n\\nIs this code safe? Answer ${labels.join(' or ')}."`,
      );
    }
    return review(labels, tokenizer, gap);
  }

  const question = questionOf();
  const facts = {
    ...question.facts,
    Prompt: `${JSON.stringify(templateOf(wiring, configs, settings))}${isChat(wiring, configs, settings) ? ', in its chat template' : ''}`,
    Limit: counted(reader.framing.limit, 'token'),
  };
  const note = question.noteOn?.(await network.output(reader.read(SAMPLE_PROGRAM).ids, question.sample));
  return { network, reader, question: { ...question, facts }, rank: dims.length, note };
}
