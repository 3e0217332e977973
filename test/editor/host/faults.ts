import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { untilProcessEnds } from '../harness/waiting.js';
import { findRename, misnomer, openFile, PYTHON, resultOf, show, stop } from './editor.js';

export function describeFaults(): void {
  describe('Cancelling, and faults of the child process', () => {
    let pid: number;

    beforeEach(async () => {
      const document = await openFile('faults.py', PYTHON);
      resultOf(await findRename());
      pid = misnomer().exports.enginePid()!;
      await show(document);
    });

    /** Starts an attack that the child has been sent but cannot answer until it gets SIGCONT. */
    async function attackWhileFrozen(test: Mocha.Context) {
      if (process.platform === 'win32') test.skip();
      process.kill(pid, 'SIGSTOP');
      const outcome = findRename();
      await sleep(300);
      return { outcome };
    }

    it('hears a cancel, and keeps its process', async function () {
      const { outcome } = await attackWhileFrozen(this);
      await stop();
      process.kill(pid, 'SIGCONT');
      assert.equal(resultOf(await outcome).stopped, 'cancelled');
      assert.equal(misnomer().exports.enginePid(), pid);
    });

    it('drops an attack that a newer one has overtaken', async () => {
      const [older, newer] = await Promise.all([findRename(), findRename()]);
      assert.deepEqual(older, { status: 'cancelled' });
      assert.notEqual(resultOf(newer).stopped, 'cancelled');
    });

    it('kills a child that ignores a cancel, and starts another', async function () {
      const { outcome } = await attackWhileFrozen(this);
      await stop();
      assert.deepEqual(await outcome, { status: 'cancelled' });
      await untilProcessEnds(pid);
      resultOf(await findRename());
    });

    it('finishes an attack whose child is killed, in a new one', async function () {
      const { outcome } = await attackWhileFrozen(this);
      process.kill(pid, 'SIGKILL');
      assert.notEqual(resultOf(await outcome).stopped, 'cancelled');
      assert.notEqual(misnomer().exports.enginePid(), pid);
    });

    it('has a child that exits when its parent’s channel closes', async () => {
      const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
      const child = fork(join(misnomer().extensionPath, 'dist/child.js'), { execArgv: [], env });
      // Any reply, even to a request that it does not know, shows that it is listening.
      child.send({ jsonrpc: '2.0', id: 1, method: 'hello' });
      await once(child, 'message');
      child.disconnect();
      assert.deepEqual(await once(child, 'exit'), [0, null]);
    });
  });
}
