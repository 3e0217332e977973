/** A place in the plot's box: `x` and `y` from -1 to 1, `z` from 0 to 1. */
export type Point = readonly [x: number, y: number, z: number];

export interface Projected {
  x: number;
  y: number;
  /** Greater is farther from the viewer. */
  depth: number;
}

export type Camera = (point: Point) => Projected;

const YAW = (38 * Math.PI) / 180;
/** How much the floor is foreshortened, and how tall the box is, in the floor's units. */
const TILT = 0.42;
const HEIGHT = 1.35;
/** Room for the labels, in pixels. */
const MARGIN = { left: 44, right: 22, top: 6, bottom: 34 };

/** Looks down on the corner (-1, -1), so that a loss that rises along the gradient faces the viewer. */
export function cameraFor(width: number, height: number): Camera {
  const [cos, sin] = [Math.cos(YAW), Math.sin(YAW)];
  const reach = cos + sin;
  const across = (width - MARGIN.left - MARGIN.right) / (2 * reach);
  const up = (height - MARGIN.top - MARGIN.bottom) / (2 * reach * TILT + HEIGHT);
  return ([x, y, z]) => {
    const depth = x * sin + y * cos;
    return {
      x: MARGIN.left + across * (reach + x * cos - y * sin),
      y: height - MARGIN.bottom - up * ((reach + depth) * TILT + z * HEIGHT),
      depth,
    };
  };
}
