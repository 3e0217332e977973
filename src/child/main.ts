// The process that holds the model for one editor window.
import { createMessageConnection, IPCMessageReader, IPCMessageWriter } from 'vscode-jsonrpc/node';
import { ATTACK, OPEN, RELEASE } from '../protocol/engine.js';
import { AUDIT, COMPARE, RECALL } from '../protocol/surveys.js';
import { runAttack } from './attack-job.js';
import { recall, runAudit } from './audit-job.js';
import { compare } from './compare-job.js';
import { serveGlances } from './glance-jobs.js';
import { serveInspection } from './inspection.js';
import { JobServer } from './job-server.js';
import { ModelShelf } from './model-shelf.js';

const connection = createMessageConnection(new IPCMessageReader(process), new IPCMessageWriter(process));
const models = new ModelShelf(connection);
const jobs = new JobServer(connection, () => models.trim());

jobs.serve(OPEN, ({ model }, signal) => models.check(model, signal));
jobs.serve(RELEASE, ({ kept }) => models.releaseCommands(kept));
jobs.serve(RECALL, recall);
jobs.serve(ATTACK, (params, ...rest) => runAttack(params, models, ...rest));
jobs.serve(COMPARE, (params, ...rest) => compare(params, models, ...rest));
jobs.serve(AUDIT, async (params, ...rest) =>
  runAudit(params, await models.optionsFor(params.model), ...rest),
);
serveGlances(jobs, models);
serveInspection(jobs, models);

// The channel closes however the window ends, even when it crashes.
process.on('disconnect', () => process.exit());
connection.listen();
