import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { Scheduler } from '../../src/child/scheduler.js';

const never = new AbortController().signal;

it('interrupts background work for a command, drops its partial result, and runs it again afterwards', async () => {
  const events: string[] = [];
  const scheduler = new Scheduler(() => events.push('idle'));
  const background = scheduler.background(async (signal) => {
    if (events.push('background') > 1) return 'whole';
    await once(signal, 'abort');
    return 'partial';
  }, never);
  await setImmediate();
  await scheduler.foreground(async () => {
    await setImmediate();
    events.push('command');
  }, never);
  expect(await background).toBe('whole');
  expect(events).toEqual(['background', 'command', 'idle', 'background', 'idle']);
});

it('never starts background work that was cancelled while it waited', async () => {
  const scheduler = new Scheduler(() => undefined);
  const typing = new AbortController();
  const command = scheduler.foreground(() => setImmediate(), never);
  const background = scheduler.background(() => expect.unreachable(), typing.signal);
  typing.abort(new Error('typed'));
  await expect(background).rejects.toThrow('typed');
  await command;
});
