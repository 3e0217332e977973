import { expect, it, vi } from 'vitest';
import type { CancellationToken } from 'vscode-jsonrpc';
import { attack } from '../../src/attack/index.js';
import { serveInspection } from '../../src/child/inspection.js';
import type { JobServer } from '../../src/child/job-server.js';
import type { ModelShelf } from '../../src/child/model-shelf.js';
import type { Engine } from '../../src/extension/engine.js';
import { Session } from '../../src/extension/inspector/session.js';
import type { AttackParams } from '../../src/protocol/engine.js';
import { open } from '../models/hub/exports.js';
import { WORD_COUNTER } from '../support/samples.js';
import { standIn } from '../support/stand-in.js';

type Handler = (params: unknown, signal: AbortSignal, report: unknown) => Promise<unknown>;

/** A session on the child's own handlers, and a model that holds back its answer to "slow" and fails on "broken". */
async function openSession() {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  const { origin, received } = await standIn<{ id: number; programs: { source: string }[] }>(
    async ({ id, programs }) => {
      if (programs[0]!.source.includes('slow')) await held;
      if (programs[0]!.source.includes('broken')) return { id, results: [] };
      return {
        id,
        results: programs.map(({ source }) => ({ prediction: source.includes('counts') ? 'a' : 'b' })),
      };
    },
  );
  const model = await open(origin);
  const handlers = new Map<unknown, Handler>();
  serveInspection(
    { serve: (job: unknown, handler: Handler) => handlers.set(job, handler) } as unknown as JobServer,
    { get: () => Promise.resolve(model) } as unknown as ModelShelf,
  );
  function run(job: unknown, params: unknown, token: CancellationToken, report: unknown) {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    return handlers.get(job)!(params, controller.signal, report).catch((error: unknown) => {
      if (!controller.signal.aborted) throw error;
    });
  }

  const settings = { kinds: ['rename-local'], k: 1, allowUnproven: false } satisfies Partial<AttackParams>;
  const params = {
    file: WORD_COUNTER,
    selector: {},
    model: { name: origin, device: 'cpu' as const },
    ...settings,
  };
  const result = await attack(WORD_COUNTER, model, settings);
  const proposed: (string | undefined)[] = [];
  const session = new Session({ params, result, changes: [] }, { run } as Pick<Engine, 'run'>, {
    onUpdate() {},
    onProposal: ({ edits }) => proposed.push(edits[0]?.to),
  });
  await session.run('opening');
  const type = (choice: string) => session.revise({ rows: [{ ...session.state.draft.rows[0]!, choice }] });
  const asked = () => JSON.stringify(received);
  return { session, type, proposed, asked, release };
}

it('drops a reply that a newer draft has overtaken, and never asks about the drafts between', async () => {
  const { session, type, proposed, asked, release } = await openSession();
  type('slow');
  await vi.waitUntil(() => asked().includes('slow'), 60_000);
  for (const word of ['passing', 'latest']) type(word);
  release();
  await session.settled();
  expect(proposed).toEqual(['latest']);
  expect(asked()).not.toContain('passing');
  expect(session.proposal.source).toBe(WORD_COUNTER.text.replaceAll('counts', 'latest'));
});

it.each([
  ['an illegal word', 'def', /reserved/],
  ['a model that fails', 'broken', /results/],
  ['a stop', 'slow', /Stopped/],
])('keeps the last good variant after %s, and then recovers', async (_, word, reason) => {
  const { session, type, proposed } = await openSession();
  const { proposal } = session;
  type(word);
  if (word === 'slow') session.end('stopped');
  await session.settled();
  expect(session.state.scoring.faults[0]!.reason).toMatch(reason);
  expect(session.proposal).toBe(proposal);

  type('fine');
  await session.settled();
  expect([proposed, session.state.scoring]).toEqual([['fine'], { pending: false, faults: [] }]);
});

it('hears nothing more from a task that was paused, and can run it again', async () => {
  const { session } = await openSession();
  const running = session.run('lossMap');
  session.end('paused');
  await running;
  expect(session.state.lossMap).toEqual({ status: 'paused' });
  await session.run('lossMap');
  expect(session.state.lossMap).toMatchObject({ status: 'done', data: { rows: { length: 2 } } });
});
