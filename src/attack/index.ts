export { attack, attackSubject, type AttackOptions } from './attack.js';
export { landscape, landscapeOf, type LandscapeOptions } from './landscape.js';
export { predict, predictFiles, type FunctionPrediction, type Predictions } from './predict.js';
export { NoSiteError } from './usable-sites.js';
export { expandPaths, whyNoFiles, type FoundFile } from './source-files.js';
