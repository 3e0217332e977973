import gifenc from 'gifenc';
import { PNG } from 'pngjs';
import { groupBy } from '../../src/core/collections.js';
import { rankedBy } from '../../src/core/lists.js';

export interface Frame {
  png: Buffer;
  /** In milliseconds. */
  delay: number;
}

const COLOURS = 255;
const EXACT_COLOURS = 32;
const KEEP_LAST_FRAME = 1;

/** An animation in which each frame holds only the pixels that changed, in colours chosen for those. */
export function gifOf(frames: readonly Frame[]): Uint8Array {
  const gif = gifenc.GIFEncoder();
  let last: Uint32Array | undefined;
  for (const { png, delay } of frames) {
    const { width, height, data } = PNG.sync.read(png);
    const pixels = new Uint32Array(Uint8Array.from(data).buffer);
    const changed = [...pixels.keys()].filter((i) => i === 0 || pixels[i] !== last?.[i]);
    const colours = new Uint8Array(Uint32Array.from(changed, (i) => pixels[i]!).buffer);
    const exact = commonest(changed.map((i) => pixels[i]!));
    const rounded = gifenc.quantize(colours, COLOURS - exact.length);
    const palette = [
      ...exact.map((pixel) => [...new Uint8Array(Uint32Array.of(pixel).buffer, 0, 3)]),
      ...rounded,
    ];
    const indices = new Uint8Array(pixels.length).fill(palette.length);
    gifenc.applyPalette(colours, rounded).forEach((index, i) => {
      const own = exact.indexOf(pixels[changed[i]!]!);
      indices[changed[i]!] = own < 0 ? exact.length + index : own;
    });
    gif.writeFrame(indices, width, height, {
      palette: [...palette, [0, 0, 0]],
      transparent: true,
      transparentIndex: palette.length,
      dispose: KEEP_LAST_FRAME,
      delay,
    });
    last = pixels;
  }
  gif.finish();
  return gif.bytes();
}

/** A background that was rounded would show the ghost of what it covers. */
function commonest(pixels: readonly number[]): number[] {
  return rankedBy([...groupBy(pixels, (pixel) => pixel)], ([, all]) => all.length)
    .slice(0, EXACT_COLOURS)
    .map(([pixel]) => pixel);
}
