// Long jobs, whose size is an amount of work. Each is timed at its amount and at ten times that.
import { execa } from 'execa';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { assetPath } from '../../src/assets.js';
import { startRedis, untilSaid } from '../../test/audit/processes.js';
import type { LibraryCall } from './library-call.js';

/** A job whose data is ready. */
interface Prepared {
  /** `out` is a folder that does not exist yet. */
  readonly args: (out: string) => string[];
  /** What its library call is given. */
  readonly inputs?: readonly string[];
  /** Ends what was started for it. */
  readonly end?: () => void;
}

export interface Job {
  readonly name: string;
  readonly call?: LibraryCall;
  readonly amount: number;
  readonly unit: string;
  /** Untimed. */
  readonly prepare: (amount: number) => Promise<Prepared>;
}

interface Setting {
  readonly cli: string;
  /** The source of the functions. */
  readonly repository: string;
  /** A causal model's export. Without one, `policy` is not timed. */
  readonly policyModel?: string;
}

const DATA = assetPath('out', 'timings', 'data');
const TASKS = assetPath('examples', 'tasks', 'train.jsonl');

export function timingJobs({ cli, repository, policyModel }: Setting): Job[] {
  const misnomer = (...args: string[]) => execa(process.execPath, [cli, ...args]);

  async function madeBy(name: string, ...args: string[]): Promise<string> {
    const folder = join(DATA, name);
    if (!existsSync(folder)) await misnomer(...args, '--out', folder);
    return folder;
  }

  const corpus = (size: number) =>
    madeBy(`corpus-${size}`, 'corpus', repository, '--max-per-project', `${size}`);

  /** A command that reads a corpus's functions as a data set. */
  const onFunctions = async (size: number, command: string, ...options: string[]): Promise<Prepared> => {
    const path = join(await corpus(size), 'train.jsonl');
    return {
      inputs: [path],
      args: (out) => [command, path, '--code-field', 'source', ...options, '--out', out],
    };
  };

  const functionJobs: Job[] = [
    {
      name: 'corpus',
      call: 'buildCorpus',
      amount: 3000,
      unit: 'functions',
      prepare: (size) =>
        Promise.resolve({
          inputs: [repository, `${size}`],
          args: (out) => ['corpus', repository, '--max-per-project', `${size}`, '--out', out],
        }),
    },
    {
      name: 'train',
      call: 'train',
      amount: 1000,
      unit: 'functions',
      async prepare(size) {
        const folder = await corpus(size);
        return { inputs: [folder], args: (out) => ['train', folder, '--out', out] };
      },
    },
    {
      name: 'harden',
      call: 'harden',
      amount: 300,
      unit: 'functions',
      prepare: (size) => onFunctions(size, 'harden', '--limit', '20'),
    },
    {
      name: 'train-generator',
      call: 'trainGenerator',
      amount: 50,
      unit: 'functions',
      prepare: (size) => onFunctions(size, 'train-generator'),
    },
    {
      name: 'audit, by one worker',
      amount: 100,
      unit: 'functions',
      async prepare(size) {
        const { server, url } = await startRedis();
        const worker = execa(process.execPath, [cli, 'worker', '--queue', url], { reject: false });
        await untilSaid(worker.stderr, 'ready');
        const end = () => [worker, server].forEach((started) => started.kill());
        return { ...(await onFunctions(size, 'audit', '--queue', url)), end };
      },
    },
  ];
  if (policyModel === undefined) return functionJobs;

  const policyTrain = ['policy', 'train', TASKS, '--model', policyModel];
  const warmedUp = () => madeBy('warm-up', ...policyTrain, '--warm-up', '10', '--steps', '0');
  return [
    ...functionJobs,
    {
      name: 'policy train',
      call: 'trainPolicy',
      amount: 1,
      unit: 'steps',
      async prepare(steps) {
        const from = await warmedUp();
        return {
          inputs: [TASKS, from, `${steps}`],
          args: (out) => [...policyTrain, '--from', from, '--steps', `${steps}`, '--run-code', '--out', out],
        };
      },
    },
    {
      name: 'policy evaluate',
      call: 'evaluatePolicy',
      amount: 4,
      unit: 'tasks',
      async prepare(size) {
        const [run, tasks] = [await warmedUp(), join(DATA, `tasks-${size}.jsonl`)];
        await writeFile(tasks, (await readFile(TASKS, 'utf8')).split('\n', size).join('\n'));
        return { inputs: [run, tasks], args: () => ['policy', 'evaluate', run, tasks, '--run-code'] };
      },
    },
    {
      name: 'policy merge',
      call: 'mergePolicy',
      amount: 3,
      unit: 'layers',
      async prepare(layers) {
        const options = ['--layers', `${layers}`, '--warm-up', '1', '--steps', '0'];
        const run = await madeBy(`layers-${layers}`, ...policyTrain, ...options);
        return { inputs: [run], args: (out) => ['policy', 'merge', run, '--out', out] };
      },
    },
  ];
}
