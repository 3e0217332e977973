import { onTestFinished } from 'vitest';
import type { Program } from '../../../src/index.js';
import type { Model } from '../../../src/models/index.js';
import { openRemote, type RemoteOptions } from '../../../src/models/remote/index.js';

export const programOf = (source: string): Program => ({ language: 'python', name: 'f', source });
export const ONE = [programOf('def f(): pass')];

/** Closed when the test ends. */
export async function opened(name: string, options?: RemoteOptions): Promise<Model> {
  const model = await openRemote(name, options);
  onTestFinished(() => model.close());
  return model;
}
