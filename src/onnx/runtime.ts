// Loaded late, by session.ts. Only a static import reads this CommonJS package alike in every loader.
export { default as runtime } from 'onnxruntime-node';
