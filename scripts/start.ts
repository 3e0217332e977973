// `npm start`: one attack on the bundled example, then the extension's package.
import { execaNode } from 'execa';
import { relative } from 'node:path';
import { packageExtension } from './package.js';

const args = ['attack', 'examples/example.py', '--kinds', 'rename', '-k', '3'];
console.log(`\n$ misnomer ${args.join(' ')}\n`);
await execaNode('dist/cli.js', args, { stdio: 'inherit', nodeOptions: [], ipc: false });

console.log();
const vsix = relative('.', await packageExtension());
console.log(`
To install the extension:

  code --install-extension ${vsix}

Then open examples/example.py, right-click in a function and choose "Find Adversarial Rename".
To have \`misnomer\` on your PATH, run: npm link`);
