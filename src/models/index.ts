export { checkDevices, fetchModel, loadModel } from './load.js';
export type * from './model.js';
export { modelOptionsOf, type ModelOptions, type PortableModelOptions } from './options.js';
