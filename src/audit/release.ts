import { readFileSync } from 'node:fs';
import { assetPath } from '../assets.js';

export const RELEASE = (JSON.parse(readFileSync(assetPath('package.json'), 'utf8')) as { version: string })
  .version;
