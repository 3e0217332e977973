// The process that holds the model for one editor window.
import { createMessageConnection, IPCMessageReader, IPCMessageWriter } from 'vscode-jsonrpc/node';
import { attack } from '../attack/index.js';
import { ATTACK } from '../protocol/engine.js';
import { serveInspection } from './inspection.js';
import { JobServer } from './job-server.js';
import { ModelShelf } from './model-shelf.js';
import { textChanges } from './text-changes.js';

const connection = createMessageConnection(new IPCMessageReader(process), new IPCMessageWriter(process));
const models = new ModelShelf();
const jobs = new JobServer(connection, () => models.trim());

jobs.serve(ATTACK, async ({ file, selector, model, ...settings }, signal, onProgress) => {
  const options = { ...selector, ...settings, signal, onProgress };
  const result = await attack(file, await models.get(model), options);
  return { result, changes: textChanges(file.text, result.source) };
});

serveInspection(jobs, models);

// The channel closes however the window ends, even when it crashes.
process.on('disconnect', () => process.exit());
connection.listen();
