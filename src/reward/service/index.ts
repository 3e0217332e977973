export { answererFor } from './answer.js';
export { serveHttp } from './http.js';
export { serveStdio } from './stdio.js';
