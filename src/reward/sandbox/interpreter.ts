import { execa } from 'execa';
import { InputError } from '../../core/errors.js';

export interface Interpreter {
  readonly executable: string;
  /** The installations that it needs: a virtual environment, the Python behind that, and any link between them. */
  readonly prefixes: readonly string[];
}

const PROBE = `
import json, os, sys
if sys.version_info < (3, 8): sys.exit("3.8 or later is needed")
prefixes, hop = [sys.prefix, sys.base_prefix], sys.executable
while True:
    prefixes.append(os.path.dirname(os.path.dirname(hop)))
    if not os.path.islink(hop): break
    hop = os.path.normpath(os.path.join(os.path.dirname(hop), os.readlink(hop)))
print(json.dumps({"executable": sys.executable, "prefixes": prefixes + [os.path.realpath(p) for p in prefixes]}))
`;

/** Asks a command where it really lives, since it may be a shim that needs the user's home and environment. */
export async function findInterpreter(command: string): Promise<Interpreter> {
  const { failed, stdout, stderr } = await execa(command, ['-I', '-c', PROBE], {
    reject: false,
    stdin: 'ignore',
  });
  if (failed || !stdout.startsWith('{'))
    throw new InputError(
      `${command}: not a working Python${stderr ? ` (${stderr})` : ''}; name one with --python`,
    );
  return JSON.parse(stdout) as Interpreter;
}
