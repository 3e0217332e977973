// Reads and writes the bytes of `.onnx` files.
export { decodeGraph } from './decode.js';
export { encodeGraph } from './encode.js';
