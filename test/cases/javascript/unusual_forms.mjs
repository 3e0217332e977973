// Valid code in which a name is not a variable, or a variable hides in a literal or an unusual scope.
const shared = "outer";

async function target(text, { size = 2, [text]: found = size, ...others } = {}, ...[first, , third = first]) {
  const plain = text.length;
  let of = 1, get = 2, async = 3, out = [];
  size: for (const size of [plain, of]) {
    for (let i = 0; i < 3; i++) {
      if (i === get) continue size;
      out.push(() => i + size);
    }
  }
  switch (shared) {
    case "outer":
      let shared = "inner";
      out.push(() => shared);
    default:
      out.push(() => `${shared}:${`${plain}`} plain // ${async /* } */}`);
  }
  if (plain) /['"`]\/\/text/.test(text) || out.push(() => plain / of / get);
  class Box {
    static count = plain;
    static { var hidden = of; this.count += hidden; }
    get = get;
    [text]() { return third; }
    static async *#items() { yield* [async]; }
    static items() { return this.#items(); }
    get plain() { return plain; }
  }
  for await (const item of Box.items()) out.push(() => item);
  const holder = { get, of, async, get size() { return size; }, true: true, false: false };
  ({ of = 5, get: holder.copy, async } = { get: 9, async: 4 });
  let late;
  late ??= holder?.[text]?.(of) ?? new.target;
  of
  ++
  get
  do async--; while (async > 2) out.push(() => async)
  const tag = (parts, ...values) => parts.raw.join("|") + values;
  for (let n = 0; n < 1; n++) {
    out.push(tag`a
      b${n}`.toString.bind("x"));
  }
  let n = new Box();
  return JSON.stringify([out.map((f) => f()), Box.count, n[text](), n.get, n.plain, holder, of, get, found, others, late]);
}

console.log(await target("key", { extra: 1 }, 7));
