// A decorator is evaluated outside its method, and is told the names of private members.
function logged(tag: string) {
  return (_value: unknown, context: { name: string | symbol }) => void console.log(tag, context.name);
}

function target(tag: string): number {
  const plain = tag.length;
  class Meter {
    @logged(tag) #reading = plain;

    @logged(tag)
    add(tag: number): number {
      return this.#reading + tag;
    }
  }
  return new Meter().add(1);
}

console.log(target('seen'));
