export { trainGenerator, type GeneratorOptions, type GeneratorResult } from './train-generator.js';
