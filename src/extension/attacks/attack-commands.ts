import { type Memento, Uri } from 'vscode';
import { RENAME_KINDS } from '../../core/kinds.js';
import type { FunctionSelector } from '../../core/source.js';
import { documentAt, readCursor } from '../documents.js';
import type { Outcome } from '../outcome.js';
import { quoted } from '../wording.js';
import type { Attacker, Request } from './attacker.js';
import { askSearch, askTarget, type Search } from './questions.js';

/** Plain JSON, so that a hover's link can carry it. */
export interface VariableTarget {
  uri: string;
  selector: FunctionSelector;
  offset: number;
}

/** The commands that attack one function. A key binding may give the answers to their questions as arguments. */
export class AttackCommands {
  constructor(
    private readonly attacker: Attacker,
    private readonly memory: Memento,
  ) {}

  findRename(): Promise<Outcome> {
    return this.attack(this.atCursor(), { kinds: [...RENAME_KINDS] }, 'Finding an adversarial rename');
  }

  /** A menu passes the document's URI. */
  async findEdits(given?: Partial<Search> | Uri): Promise<Outcome> {
    const request = this.atCursor();
    const { abilities } = this.attacker.prepare(request);
    const { kinds, k } = request.params;
    const search =
      given && !(given instanceof Uri) ? given : await askSearch({ kinds, k }, this.memory, abilities);
    return this.attack(request, { kinds: search.kinds ?? kinds, k: search.k ?? k, method: search.method });
  }

  async makeModelSay(given?: string | Uri): Promise<Outcome> {
    const request = this.atCursor();
    const { labels = request.params.model.labels } = this.attacker.prepare(request);
    const target = typeof given === 'string' ? given : await askTarget(labels);
    return this.attack(request, { target }, `Making the model say ${quoted(target)}`);
  }

  async attackVariable({ uri, selector, offset }: VariableTarget): Promise<Outcome> {
    const request = this.attacker.request(await documentAt(Uri.parse(uri)), selector);
    return this.attack(
      request,
      { kinds: [...RENAME_KINDS], k: 1, variableAt: offset },
      'Finding an adversarial name',
    );
  }

  private atCursor(): Request {
    const { document, selector } = readCursor();
    return this.attacker.request(document, selector);
  }

  private attack(
    { uri, params }: Request,
    settings: Partial<Request['params']>,
    title?: string,
  ): Promise<Outcome> {
    return this.attacker.attack({ uri, params: { ...params, ...settings } }, title);
  }
}
