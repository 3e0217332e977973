export { checkDevices, loadModel, type ModelOptions } from './load.js';
export type * from './model.js';
