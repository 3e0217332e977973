// This file is cheap to import.
import type { DeviceChoice, Provider } from '../core/devices.js';
import type { RemoteOptions } from './remote/options.js';

export interface ModelOptions extends RemoteOptions {
  readonly device?: DeviceChoice | Provider;
  /** CPU threads; every core by default. */
  readonly threads?: number;
  /** A folder from `trainGenerator`, or `none`. By default, the folder `generator` within the model's own. */
  readonly generator?: string;
  /** The commit at which an `hf:` model is read, as `fetchModel` found it. */
  readonly commit?: string;
  /** For a few attacks on an export: they start sooner and take less memory, but each prediction and gradient is slower. */
  readonly quickStart?: boolean;
  /** Called as each file of an `hf:` model starts to download. */
  readonly onDownload?: (path: string, bytes: number) => void;
}

export type PortableModelOptions = Omit<ModelOptions, 'apiKey' | 'onDownload' | 'quickStart'>;

/** Picks from wider options those that open a model. They are plain JSON and hold no secret, so they can be sent on. */
export function modelOptionsOf(options: ModelOptions): PortableModelOptions {
  const { device, threads, commit, prompt, labels, cwd, generator } = options;
  const { servedModel, apiKeyEnv, requestTimeout, retries, parallelRequests } = options;
  const picked = {
    ...{ device, threads, commit, prompt, labels, cwd, generator },
    ...{ servedModel, apiKeyEnv, requestTimeout, retries, parallelRequests },
  } satisfies Record<keyof PortableModelOptions, unknown>;
  return Object.fromEntries(Object.entries(picked).filter(([, value]) => value !== undefined));
}
