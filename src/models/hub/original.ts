import { Lazy } from '../../core/lazy.js';
import { argMax, range } from '../../core/lists.js';
import type { Prediction } from '../../core/results.js';
import type { Program } from '../../core/source.js';
import { GraphBuilder } from '../../onnx/builder.js';
import { Session } from '../../onnx/session.js';
import { likeliestLabels } from '../likeliest.js';
import type { Score } from '../model.js';
import { addJudge, judgeFeeds, LOG_PROBABILITIES, SCORE_OUTPUTS, scoresOf } from './judge.js';
import type { Answer } from './network/network.js';
import type { Asking } from './questions/ask.js';

const OUTPUT = 'network output';

/** Predictions and scores from the model's unmodified files. */
export class Original {
  private readonly judge = new Lazy(() => {
    const g = new GraphBuilder();
    const dims = range(this.asking.rank).map((axis) => `axis ${axis}`);
    addJudge(g, this.asking.question, g.input(OUTPUT, 'float32', dims));
    return Session.open(g.build([LOG_PROBABILITIES, ...SCORE_OUTPUTS]), { threads: 1 });
  });

  constructor(private readonly asking: Asking) {}

  predict(programs: readonly Program[]): Promise<Prediction[]> {
    const { answers, sample } = this.asking.question;
    return oneByOne(programs, async (program) => {
      if (typeof answers === 'function') return answers(this.asking.reader.read(program).ids);
      const logs = (await this.judged(program, sample)).floats(LOG_PROBABILITIES);
      const best = argMax(logs);
      return { prediction: answers[best]!, confidence: Math.exp(logs[best]!) };
    });
  }

  /** Free text has no list of answers to rank. */
  async likeliest(program: Program, count: number): Promise<Prediction[]> {
    const { answers, sample } = this.asking.question;
    if (typeof answers === 'function') return [];
    const logs = (await this.judged(program, sample)).floats(LOG_PROBABILITIES);
    return likeliestLabels(
      answers.map((label, i) => [label, logs[i]!]),
      count,
    );
  }

  score(programs: readonly Program[], answer: Answer): Promise<Score[]> {
    return oneByOne(programs, async (program) => scoresOf(await this.judged(program, answer))[0]!);
  }

  close(): Promise<void> {
    return this.judge.close();
  }

  private async judged(program: Program, answer: Answer) {
    const { network, reader, question } = this.asking;
    const { ids } = reader.read(program);
    const feeds = await judgeFeeds(question, [program], [ids], answer);
    return (await this.judge.get()).run({ ...feeds, [OUTPUT]: await network.output(ids, answer) });
  }
}

async function oneByOne<Result>(programs: readonly Program[], run: (program: Program) => Promise<Result>) {
  const results: Result[] = [];
  for (const program of programs) results.push(await run(program));
  return results;
}
