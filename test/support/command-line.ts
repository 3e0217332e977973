import { execa, type Options } from 'execa';
import { assetPath } from '../../src/assets.js';

type Setting = Pick<Options, 'cwd' | 'env'>;

/** Runs the built command line. A failure is a result, not an exception. */
export function misnomer(args: readonly string[], setting: Setting = {}) {
  const env = { FORCE_COLOR: undefined, ...setting.env };
  return execa(process.execPath, [assetPath('dist', 'cli.js'), ...args], { ...setting, env, reject: false });
}

/** As on a disk that fills up: no file can grow past so many blocks of 512 bytes. */
export function misnomerWithRoom(blocks: number, args: readonly string[], setting: Setting = {}) {
  // A full disk sends no signal. Node ignores this one, but the lock's exit hook would die of it.
  const ignoring = `--import=data:text/javascript,process.on('SIGXFSZ', () => {})`;
  const command = [process.execPath, ignoring, assetPath('dist', 'cli.js'), ...args];
  return execa('sh', ['-c', `ulimit -f ${blocks} && exec "$@"`, 'sh', ...command], {
    ...setting,
    reject: false,
  });
}

export async function misnomerJson<Result>(args: readonly string[], setting: Setting = {}): Promise<Result> {
  const { exitCode, stdout, stderr } = await misnomer([...args, '--json'], setting);
  if (exitCode !== 0) throw new Error(`exit ${String(exitCode)}: ${stderr}`);
  return JSON.parse(stdout) as Result;
}
