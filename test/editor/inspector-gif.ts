import gifenc from 'gifenc';
import { PNG } from 'pngjs';

export interface Frame {
  png: Buffer;
  /** In milliseconds. */
  delay: number;
}

const COLOURS = 255;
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
    const palette = gifenc.quantize(colours, COLOURS);
    const indices = new Uint8Array(pixels.length).fill(palette.length);
    gifenc.applyPalette(colours, palette).forEach((index, i) => (indices[changed[i]!] = index));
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
