// Models behind a command or a URL. This file is cheap to import.
import type { Model } from '../model.js';
import type { RemoteOptions } from './options.js';

export { isRemote, publicName } from './names.js';
export type { RemoteOptions };

/** Starts no process and sends nothing until the model is used. */
export async function openRemote(name: string, options: RemoteOptions = {}): Promise<Model> {
  return (await import('./open.js')).open(name, options);
}
