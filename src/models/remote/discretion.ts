import { unescape } from 'node:querystring';
import { stripVTControlCharacters } from 'node:util';
import { ModelError } from '../../core/errors.js';
import { rankedBy } from '../../core/lists.js';
import { credentialsIn, HIDDEN, publicName } from './names.js';

const LONGEST_QUOTE = 300;
/** Shorter values, such as the `1` of a switch, would be found in any message. */
const SHORTEST_IN_MESSAGES = 4;
/** Local servers take a word such as `none` for a key, which may also be an answer. */
const SHORTEST_IN_ANSWERS = 8;

/** All that a remote model says passes through here, so that no key reaches a message or a result. */
export class Discretion {
  readonly name: string;
  private readonly spellings: readonly string[];

  constructor(name: string, secrets: readonly string[]) {
    this.name = publicName(name);
    const spellings = [...credentialsIn(name), ...secrets]
      .flatMap((secret) => [secret, unescape(secret)])
      .flatMap((secret) => {
        const inJson = JSON.stringify(secret).slice(1, -1);
        return [secret, encodeURIComponent(secret), inJson, inJson.replaceAll('/', '\\/')];
      });
    this.spellings = rankedBy([...new Set(spellings)], ({ length }) => length);
  }

  answer(text: string): string {
    return this.scrub(text, SHORTEST_IN_ANSWERS);
  }

  /** One line that names the model and the cause, and quotes the start or the end of what the model wrote. */
  error(cause: string, said = '', keep: 'start' | 'end' = 'start'): ModelError {
    // Cutting comes last, since part of a key would not be recognised.
    const line = this.scrub(stripVTControlCharacters(said), SHORTEST_IN_MESSAGES)
      .split(/[\s\p{Cc}]+/u)
      // Servers show the ends of a wrong key around a row of stars.
      .map((word) => (word.includes(`${HIDDEN}*`) ? HIDDEN : word))
      .join(' ')
      .trim();
    const cut = keep === 'start' ? `${line.slice(0, LONGEST_QUOTE)}…` : `…${line.slice(-LONGEST_QUOTE)}`;
    const quote = line.length > LONGEST_QUOTE ? cut : line;
    return new ModelError([this.name, cause, quote].filter(Boolean).join(': ').replace(/\s+/g, ' '));
  }

  private scrub(text: string, shortest: number): string {
    return this.spellings
      .filter(({ length }) => length >= shortest)
      .reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
  }
}
