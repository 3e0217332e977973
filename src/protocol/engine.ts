// What the extension asks of the child process, as JSON-RPC over the fork's IPC channel.
import { ProgressType, RequestType } from 'vscode-jsonrpc';
import type { DeviceChoice } from '../core/devices.js';
import type { Kind } from '../core/kinds.js';
import type { MethodName } from '../core/methods.js';
import type { AttackProgress, AttackResult } from '../core/results.js';
import type { FunctionSelector, SourceFile } from '../core/source.js';
import type { Span } from '../core/span.js';

/** A model that may run: the workspace is trusted for it, and the user has agreed to it. */
export interface ModelChoice {
  /** As `--model`. It may hold a password, so what is shown or saved is a result's `model`. */
  name: string;
  device: DeviceChoice;
  prompt?: string;
  labels?: string[];
  /** Where a relative path starts, and where a command runs. */
  cwd?: string;
}

/** One function, and the model to ask about it. */
export interface Subject {
  file: SourceFile;
  selector: FunctionSelector;
  model: ModelChoice;
}

/** The library's attack options, under their own names. */
export interface AttackSettings {
  kinds: Kind[];
  k: number;
  allowUnproven: boolean;
  method?: MethodName;
  target?: string;
  variableAt?: number;
  budget?: number;
  timeout?: number;
  seed?: number;
}

export type AttackParams = Subject & AttackSettings;

/** Replaces a span of the original text. */
export interface TextChange extends Span {
  text: string;
}

export interface AttackReply {
  result: AttackResult;
  /** Turns the file into `result.source`, touching only the words that differ. */
  changes: TextChange[];
}

/** Progress on a request carries the token that came with it. */
export type Tracked<Params> = Params & { progressToken: number };

/** A request that reports progress before its reply. Cancelling it brings the reply early. */
export class Job<Params, Progress, Reply> {
  readonly request: RequestType<Tracked<Params>, Reply, void>;
  readonly progress = new ProgressType<Progress>();

  /** Foreground jobs run side by side. A background job waits for them all, and starts again if one arrives. */
  constructor(
    method: string,
    readonly priority: 'foreground' | 'background' = 'foreground',
  ) {
    this.request = new RequestType(method);
  }
}

export const ATTACK = new Job<AttackParams, AttackProgress, AttackReply>('attack');

/** The error code of bad input or a bad model. Its message is one line, fit to show as it is. */
export const REFUSED = 1;
