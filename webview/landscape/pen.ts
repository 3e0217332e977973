import type { Camera, Point } from './camera.js';

/** Where a label sits relative to its point, in pixels, and how far it is turned. */
interface Placement {
  dx: number;
  dy: number;
  angle?: number;
  align?: CanvasTextAlign;
}

/** Draws things given in the plot's own coordinates on a cleared canvas, in the theme's font. */
export class Pen {
  /** The theme's colour for text. */
  readonly ink: string;
  private readonly context: CanvasRenderingContext2D;

  constructor(
    canvas: HTMLCanvasElement,
    readonly camera: Camera,
  ) {
    const { clientWidth, clientHeight } = canvas;
    const { color, fontFamily } = getComputedStyle(canvas);
    // Sharp enough for the exported picture too.
    const density = Math.max(2, devicePixelRatio);
    canvas.width = clientWidth * density;
    canvas.height = clientHeight * density;
    this.ink = color;
    this.context = canvas.getContext('2d')!;
    this.context.scale(density, density);
    this.context.font = `11px ${fontFamily}`;
    this.context.textBaseline = 'middle';
    this.context.lineJoin = this.context.lineCap = 'round';
  }

  line(points: Point[], colour: string, width = 1): void {
    this.trace(points);
    this.stroke(colour, width);
  }

  polygon(points: Point[], fill: string, edge: string): void {
    this.trace(points);
    this.context.closePath();
    this.fill(fill);
    this.stroke(edge, 0.75);
  }

  dot(point: Point, radius: number, fill: string, edge: string): void {
    const { x, y } = this.camera(point);
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.fill(fill);
    this.stroke(edge, radius / 3);
  }

  label(text: string, point: Point, { dx, dy, angle = 0, align = 'center' }: Placement): void {
    const { x, y } = this.camera(point);
    this.context.save();
    this.context.translate(x + dx, y + dy);
    this.context.rotate(angle);
    this.context.textAlign = align;
    this.context.fillStyle = this.ink;
    this.context.fillText(text, 0, 0);
    this.context.restore();
  }

  private trace(points: Point[]): void {
    this.context.beginPath();
    for (const { x, y } of points.map(this.camera)) this.context.lineTo(x, y);
  }

  private fill(colour: string): void {
    this.context.fillStyle = colour;
    this.context.fill();
  }

  private stroke(colour: string, width: number): void {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke();
  }
}
