import { ModelError } from '../../core/errors.js';
import { Lazy } from '../../core/lazy.js';
import { chunks } from '../../core/lists.js';
import { memo } from '../../core/memo.js';
import type { Program } from '../../core/source.js';
import { Session, type Feeds, type Outputs, type SessionOptions } from '../../onnx/session.js';
import type { StoredClassifier } from '../folder.js';
import type { Score } from '../model.js';
import { requireLanguage } from '../require-language.js';
import { CLASSIFIER_PORTS } from './ports.js';
import { readText, textInputs, type TextToken } from './text.js';

/** A classifier's graph, and the way from a program to its inputs. */
export class ClassifierNetwork {
  readonly session: Lazy<Session>;

  constructor(
    readonly name: string,
    readonly stored: StoredClassifier,
    readonly options: SessionOptions,
  ) {
    this.session = new Lazy(() => Session.open(stored.graph, options));
  }

  readonly read = memo(({ language, source }: Program): TextToken[] => {
    const { languages, limits } = this.stored;
    requireLanguage({ name: this.name, languages }, language);
    return readText(source, limits.maxTokens);
  });

  inputs(functions: readonly (readonly TextToken[])[]): Feeds {
    return textInputs(this.stored.vocabulary, functions);
  }

  /** For each function, the log-probability of each label. */
  logsOf(outputs: Outputs): number[][] {
    const count = outputs.tensor(CLASSIFIER_PORTS.logs).dims[1]!;
    if (count !== this.stored.labels.length)
      throw new ModelError(`${this.name}: its manifest must list ${count} labels`);
    return chunks([...outputs.floats(CLASSIFIER_PORTS.logs)], count);
  }

  judge(logs: readonly number[], answer: string): Score {
    const place = this.stored.labels.indexOf(answer);
    return { loss: -logs[place]!, margin: logs[place]! - Math.max(...logs.toSpliced(place, 1)) };
  }
}
