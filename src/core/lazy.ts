interface Closable {
  close(): Promise<void>;
}

/** Something costly that is opened on first use, and closed only if it was. */
export class Lazy<T extends Closable> {
  private opening?: Promise<T>;

  constructor(private readonly open: () => Promise<T>) {}

  get(): Promise<T> {
    return (this.opening ??= this.open());
  }

  async close(): Promise<void> {
    // A failure to open has already reached whoever asked.
    const opened = await this.opening?.catch(() => undefined);
    await opened?.close();
  }
}
