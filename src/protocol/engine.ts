// What the extension asks of the child process, as JSON-RPC over the fork's IPC channel.
import { NotificationType, ProgressType, RequestType } from 'vscode-jsonrpc';
import type { Device, DeviceChoice } from '../core/devices.js';
import type { Kind } from '../core/kinds.js';
import type { MethodName } from '../core/methods.js';
import type { AttackProgress, AttackResult } from '../core/results.js';
import type { FunctionSelector, SourceFile } from '../core/source.js';
import type { Span } from '../core/span.js';
import type { Abilities } from './abilities.js';

export interface ModelChoice {
  /** As `--model`. It may hold a password, so what is shown or saved is a result's `model`. */
  name: string;
  device: DeviceChoice;
  prompt?: string;
  labels?: string[];
  /** Where a relative path starts, and where a command runs. */
  cwd?: string;
}

export const idOfModel = (choice: ModelChoice) => JSON.stringify(choice);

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

/**
 * Foreground jobs run side by side. A background job waits for them all, and starts again if one arrives. An aside
 * uses no model, and neither waits nor makes others wait.
 */
export type Priority = 'foreground' | 'background' | 'aside';

/** Progress on a request carries the token that came with it. */
export type Tracked<Params> = Params & { progressToken: number; priority?: Priority };

/** A request that reports progress before its reply. Cancelling it brings the reply early. */
export class Job<Params, Progress, Reply> {
  readonly request: RequestType<Tracked<Params>, Reply, void>;
  readonly progress = new ProgressType<Progress>();

  constructor(
    method: string,
    readonly priority: Priority = 'foreground',
  ) {
    this.request = new RequestType(method);
  }

  get inBackground(): Job<Params, Progress, Reply> {
    return new Job(this.request.method, 'background');
  }
}

export interface Opened {
  device: Device;
  /** By the editor's identifiers. Absent for a model that reads them all. */
  languages?: string[];
  labels?: readonly string[];
  abilities: Abilities;
}

export const OPEN = new Job<{ model: ModelChoice }, never, Opened>('open model');

/** Ends the processes of all command models but one. */
export const RELEASE = new Job<{ kept: ModelChoice }, never, null>('release', 'background');

export const ATTACK = new Job<AttackParams, AttackProgress, AttackReply>('attack');

/** Child to extension: the key that the user has stored for a model's address. No job's parameters hold one. */
export const KEY = new RequestType<{ name: string }, string | null, void>('key');

/** Child to extension: a file of a model has started to download. */
export const DOWNLOADING = new NotificationType<{ path: string; bytes: number }>('downloading');

/** Child to extension. */
export const OPENED = new NotificationType<{ model: ModelChoice; opened: Opened }>('opened');

/** The error code of bad input or a bad model. Its message is one line, fit to show as it is. */
export const REFUSED = 1;
