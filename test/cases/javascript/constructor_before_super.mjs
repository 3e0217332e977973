// A derived constructor can use its parameters, and call its hoisted functions, before super().
class Base {
  constructor(value) {
    this.value = value;
  }
}

function target(seed) {
  const plain = seed + 1;
  class Derived extends Base {
    constructor(base, extra) {
      super(twice() + extra++);
      this.total = base + extra;
      function twice() {
        return base * 2;
      }
    }
  }
  return JSON.stringify(new Derived(plain, 1));
}

console.log(target(1));
