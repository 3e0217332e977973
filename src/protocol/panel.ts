// What the extension and its webview say to each other.
import type { Dependences, Fault, Iteration, LossMap, Opening, Placed, Revised } from '../core/inspection.js';
import type { MethodName } from '../core/methods.js';
import type { AttackResult, Landscape } from '../core/results.js';

export interface Report extends Omit<AttackResult, 'source'> {
  file: string;
  hasTarget: boolean;
}

/** How the document compares with the text that was attacked, and with the variant on show. */
export type DocumentState = 'original' | 'applied' | 'changed';

/** The edits as the user has set them. */
export interface Draft {
  rows: (Placed & { on: boolean })[];
  /** Which of `flips` they began as, if any. */
  flip?: number;
}

export function draftOf(edits: readonly Placed[], flip?: number): Draft {
  return { rows: edits.map((edit) => ({ ...edit, on: true })), flip };
}

/** The last draft that could be made. The diff shows it, and Apply and the exports take it. */
export interface Shown extends Omit<Revised, 'source'> {
  /** Whether it is what the attack itself found. */
  isFinding: boolean;
}

/** Work that starts when the page asks. It is `paused` when its part of the page goes out of sight. */
export interface Task<Data = unknown> {
  status: 'running' | 'done' | 'paused' | 'stopped' | 'failed';
  data?: Data;
  failure?: string;
}

export type Tasks = {
  opening?: Task<Opening>;
  /** Its data is whether a flip was found. */
  nextFlip?: Task<boolean>;
  landscape?: Task<Landscape>;
  lossMap?: Task<LossMap>;
  dependences?: Task<Dependences>;
  swapAnswers?: Task<Dependences>;
} & { [Method in MethodName as `search ${Method}`]?: Task<Iteration[]> };

export type TaskName = keyof Tasks;

export type PanelState = Tasks & {
  /** Tells one finding from the next. */
  id: string;
  report: Report;
  draft: Draft;
  /** Whether the draft is being scored, and why it cannot be made. */
  scoring: { pending: boolean; faults: Fault[] };
  shown: Shown;
  flips: Placed[][];
  document: DocumentState;
  /** What became of the last export. */
  exported?: string;
};

/** Extension to webview: the parts of the state that changed. With an `id`, it is the whole state. */
export type PanelUpdate = Partial<PanelState>;

/** What the page asks about one finding. */
export type Request =
  | { type: 'revise'; draft: Draft }
  | { type: 'run' | 'pause' | 'stop'; task: TaskName }
  | { type: 'apply' }
  | { type: 'export'; format: 'patch' | 'json' }
  | { type: 'export'; format: 'png'; base64: string };

/** Webview to extension. A page that has just loaded says `ready`, and is sent the whole state. */
export type PanelAction = { type: 'ready' } | (Request & { id: string });
