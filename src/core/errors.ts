/** The user's file or options cannot be used. The message is one line that names the file and the cause. */
export class InputError extends Error {
  override name = 'InputError';
}

/** A model or the runtime failed. The message is one line that names the model and the cause. */
export class ModelError extends Error {
  override name = 'ModelError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
