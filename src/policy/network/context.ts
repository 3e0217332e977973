/** What the network has made of a row of tokens so far. */
export class Context {
  constructor(
    /** The most tokens that it will hold. */
    private readonly capacity: number,
    /** For each token, what the frozen layers made of it. Contexts with a common past share these arrays. */
    readonly states: Float32Array[] = [],
    /** [slots, capacity, head size], with a slot for each head of each layer's keys, and of its values. */
    private cache?: Float32Array,
  ) {}

  get length(): number {
    return this.states.length;
  }

  fork(): Context {
    return new Context(this.capacity, [...this.states], this.cache?.slice());
  }

  /** `fresh` is [slots, new tokens, head size]. */
  append(fresh: Float32Array, headSize: number, states: readonly Float32Array[]): void {
    const size = states.length * headSize;
    const slots = fresh.length / size;
    this.cache ??= new Float32Array(slots * this.capacity * headSize);
    for (let slot = 0; slot < slots; slot++)
      this.cache.set(
        fresh.subarray(slot * size, (slot + 1) * size),
        (slot * this.capacity + this.length) * headSize,
      );
    this.states.push(...states);
  }

  /** One slot's keys or values, [length, head size]. */
  slot(slot: number, headSize: number): Float32Array {
    const start = slot * this.capacity * headSize;
    return this.cache!.subarray(start, start + this.length * headSize);
  }
}
