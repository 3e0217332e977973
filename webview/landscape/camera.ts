/** A place in the plot's box: `x` and `y` from -1 to 1, `z` from 0 to 1. */
export type Point = readonly [x: number, y: number, z: number];

export interface Projected {
  x: number;
  y: number;
  /** Greater is farther from the viewer. */
  depth: number;
}

export type Camera = (point: Point) => Projected;

/** In degrees: around the upright axis, and above the floor. */
export interface Angles {
  yaw: number;
  tilt: number;
}

/** Looks down on the corner (-1, -1), so that a loss that rises along the gradient faces the viewer. */
export const FIRST_ANGLES: Angles = { yaw: 38, tilt: 24 };
const TILTS = { least: 8, most: 70 };
/** In the floor's units. */
const HEIGHT = 1.5;
/** Room for the labels, in pixels. */
const MARGIN = { left: 36, right: 26, top: 8, bottom: 34 };

export function turned({ yaw, tilt }: Angles, across: number, down: number): Angles {
  return { yaw: (yaw + across) % 360, tilt: Math.min(TILTS.most, Math.max(TILTS.least, tilt + down)) };
}

export function cameraFor(width: number, height: number, angles: Angles): Camera {
  const [yaw, tilt] = [(angles.yaw * Math.PI) / 180, (angles.tilt * Math.PI) / 180];
  const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
  const [floor, wall] = [Math.sin(tilt), HEIGHT * Math.cos(tilt)];
  // The floor's diagonal, so that the plot keeps its size as it turns.
  const reach = Math.SQRT2;
  const across = (width - MARGIN.left - MARGIN.right) / (2 * reach);
  const up = (height - MARGIN.top - MARGIN.bottom) / (2 * reach * floor + wall);
  return ([x, y, z]) => {
    const depth = x * sin + y * cos;
    return {
      x: MARGIN.left + across * (reach + x * cos - y * sin),
      y: height - MARGIN.bottom - up * ((reach + depth) * floor + z * wall),
      depth,
    };
  };
}
