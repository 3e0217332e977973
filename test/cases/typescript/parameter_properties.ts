// A parameter with a modifier is also a property, and super() must come first in its constructor.
class Shape {
  constructor(readonly sides: number) {}
}

class Square extends Shape {
  private visible = false;

  constructor(
    private edge: number,
    public label: string,
    scale: number,
  ) {
    super(4);
    this.edge = edge * scale;
  }

  target(border: number): string {
    const plain = this.edge + border;
    this.visible = true;
    return `${this.label} ${plain * this.sides} ${this.visible}`;
  }
}

const square = new Square(2, 'tile', 3);
console.log(square.target(1), JSON.stringify(square));
