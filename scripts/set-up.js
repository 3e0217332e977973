// Makes a fresh clone ready for `npm start` and `npm test`. Plain JavaScript, since nothing is installed yet.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const isInstalled = changedAt('node_modules/.package-lock.json') >= changedAt('package-lock.json');

// Installing also builds.
execSync(isInstalled ? 'npm run --silent build' : 'npm ci --include=dev', { stdio: 'inherit' });
