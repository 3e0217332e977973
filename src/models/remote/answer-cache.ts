import type { Answer } from './answer.js';

/** In bytes, by the estimate below: some 20,000 answers with two labels. */
const CAPACITY = 10_000_000;

/** The answers used most recently. */
export class AnswerCache {
  private readonly answers = new Map<string, Answer>();
  private size = 0;

  get(key: string): Answer | undefined {
    const answer = this.answers.get(key);
    if (answer) this.set(key, answer);
    return answer;
  }

  set(key: string, answer: Answer): void {
    this.drop(key);
    this.answers.set(key, answer);
    this.size += sizeOf(answer);
    while (this.size > CAPACITY) this.drop(this.answers.keys().next().value!);
  }

  private drop(key: string): void {
    const answer = this.answers.get(key);
    if (answer) this.size -= sizeOf(answer);
    this.answers.delete(key);
  }
}

function sizeOf({ prediction, logScores }: Answer): number {
  let bytes = 350 + prediction.length;
  for (const label of logScores?.keys() ?? []) bytes += 64 + label.length;
  return bytes;
}
