export { dependencesOf, withAnswers } from './dependences.js';
export { Inspection } from './inspection.js';
export { lossMap } from './loss-map.js';
export { nextFlip } from './next-flip.js';
export { revise } from './revise.js';
export { takeApart } from './take-apart.js';
export { trace } from './trace.js';
