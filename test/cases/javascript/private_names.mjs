// A private name belongs to its class, but a private method or function shows its name.
class Counter {
  #count = 0;
  #notify = () => this.#count;
  #step() {
    return 1;
  }

  target(other) {
    const plain = #count in other;
    this.#count += this.#step();
    return [plain, this.#notify(), this.#notify.name, this.#step.name].join();
  }
}

class Other {
  #count = 5;
}

console.log(new Counter().target(new Counter()), new Counter().target(new Other()));
