import { InputError } from '../core/errors.js';
import type { Program } from '../core/source.js';

const CODE = '{code}';

/** A template that puts a function before a language model. `{code}` and `{language}` are its placeholders. */
export class Prompt {
  private readonly parts: readonly string[];

  constructor(template: string) {
    // A shell or a setting cannot easily hold a line break.
    this.parts = template.replaceAll('\\n', '\n').split(CODE);
    if (this.parts.length !== 2) throw new InputError(`the prompt must hold ${CODE} exactly once`);
  }

  /** `offset` is where the function starts in the text. Placeholders inside the function stay as they are. */
  fill({ language, source }: Program): { text: string; offset: number } {
    const [before = '', after = ''] = this.parts.map((part) => part.replaceAll('{language}', language));
    return { text: before + source + after, offset: before.length };
  }
}
