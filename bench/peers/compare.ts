// Candidates scored per second, beside TextAttack and nanoGCG on the same model, texts and threads.
import { Command, Option } from '@commander-js/extra-typings';
import { execa } from 'execa';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { count } from '../../src/cli/options.js';
import { table } from '../../src/cli/output.js';
import { chunks } from '../../src/core/lists.js';
import { loadModel } from '../../src/models/index.js';
import { Prompt } from '../../src/models/prompt.js';
import { candidatesFor } from './candidates.js';

interface Way {
  name: string;
  seconds: number;
  cpuSeconds: number;
  losses: number[];
}

const SENTENCE = 'is used to get the value of the given key.';
/** `target` is the answer as the peer is given it. */
const CONTESTS = {
  textattack: {
    source: 'distilbert/distilbert-base-uncased-finetuned-sst-2-english',
    prompt: '{code}',
    answer: 'POSITIVE',
    target: 'POSITIVE',
  },
  nanogcg: {
    source: 'distilbert/distilgpt2',
    prompt: '{code}\n\nThis function',
    answer: SENTENCE,
    target: ` ${SENTENCE}\n`,
  },
};
const PEERS = Object.keys(CONTESTS) as (keyof typeof CONTESTS)[];
/** As an attack sends them. */
const BATCH_SIZE = 16;

const options = new Command()
  .requiredOption('--exports <folder>', "holds each model's ONNX export, under the last part of its name")
  .option('--python <path>', 'a Python with requirements.txt installed', 'python3')
  .addOption(new Option('--peer <name>', 'only this one').choices(PEERS))
  .option('--candidates <n>', 'for each function', count, 32)
  .option('--threads <n>', 'for every contestant', count, 1)
  .parse()
  .opts();

for (const peer of options.peer ? [options.peer] : PEERS) {
  const { source, prompt, answer, target } = CONTESTS[peer];
  const { threads } = options;
  const model = await loadModel(join(options.exports, basename(source)), { device: 'cpu', threads, prompt });
  const groups = await candidatesFor(model, options.candidates);
  await model.score([{ ...groups[0]![0]! }], answer);

  const [start, cpuStart] = [performance.now(), process.cpuUsage()];
  const losses: number[] = [];
  for (const batch of groups.flatMap((group) => chunks(group, BATCH_SIZE)))
    losses.push(...(await model.score(batch, answer)).map(({ loss }) => loss));
  const { user, system } = process.cpuUsage(cpuStart);
  const ours = {
    name: 'Misnomer',
    seconds: (performance.now() - start) / 1000,
    cpuSeconds: (user + system) / 1e6,
    losses,
  };
  await model.close();

  const texts = groups.map((group) => group.map((program) => new Prompt(prompt).fill(program).text));
  const { stdout } = await execa(options.python, [fileURLToPath(new URL('peer.py', import.meta.url))], {
    input: JSON.stringify({ peer, source, threads, groups: texts, answer: target }),
    env: { OMP_NUM_THREADS: String(threads), TOKENIZERS_PARALLELISM: 'false' },
  });
  const rows = [ours, ...(JSON.parse(stdout.split('\n').at(-1)!) as Way[])].map((way) => [
    way.name,
    (losses.length / way.seconds).toFixed(1),
    (losses.length / way.cpuSeconds).toFixed(1),
    `${(way.seconds / ours.seconds).toFixed(2)}×`,
    Math.max(...way.losses.map((loss, i) => Math.abs(loss - losses[i]!))).toExponential(0),
  ]);
  console.log(`\n${source}: ${losses.length} candidates, --threads ${threads}`);
  console.log(
    table([
      ['Scorer', 'Per second', 'Per CPU second', "Misnomer's lead", 'Largest gap in loss'],
      ...rows,
    ]).join('\n'),
  );
}
