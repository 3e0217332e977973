export { applyPicks, renderFunction } from './apply.js';
export { findSites, type Findings } from './find-sites.js';
export { listSites, type ListedSite, type SiteListing } from './list-sites.js';
export { perturb, randomPicks, type Perturbed, type PerturbOptions } from './perturb.js';
export { compatible } from './selection.js';
export type { FixedSite, Pick, Refusal, Site, SiteOptions, WordSite } from './site.js';
export type { SurveyOptions } from './survey.js';
export { validate, type Accepted, type Rejected, type Validation } from './validate.js';
export { defaultWords } from './words.js';
