import { InputError } from '../../core/errors.js';
import type { Model } from '../model.js';
import { addressOf } from './address.js';
import { ChatEndpoint } from './chat-endpoint.js';
import { chatSettingsOf } from './chat-settings.js';
import { CommandTransport } from './command-transport.js';
import { Discretion } from './discretion.js';
import type { Transport } from './endpoint.js';
import { HttpTransport } from './http-transport.js';
import { COMMAND_PREFIX, isKeyLike } from './names.js';
import type { RemoteOptions } from './options.js';
import { PROTOCOL_TASKS, ProtocolEndpoint } from './protocol.js';
import { RemoteModel } from './remote-model.js';

export function open(name: string, options: RemoteOptions): Model {
  return name.startsWith(COMMAND_PREFIX) ? openCommand(name, options) : openUrl(name, options);
}

function openCommand(name: string, options: RemoteOptions): Model {
  const [, command = '', task] = /^\s*(.*?)(?:\s+#task=(\S*))?\s*$/s.exec(name.slice(COMMAND_PREFIX.length))!;
  if (!command) throw new InputError(`${COMMAND_PREFIX} must be followed by a command`);
  // The command inherits the environment, and may print it when it fails.
  const inherited = Object.entries(process.env).flatMap(([variable, value = '']) =>
    isKeyLike(variable) || variable === options.apiKeyEnv ? [value] : [],
  );
  const discretion = new Discretion(name, inherited);
  return byProtocol(new CommandTransport(command, discretion, options), discretion, options, task);
}

function openUrl(name: string, options: RemoteOptions): Model {
  const address = addressOf(name, options);
  const discretion = new Discretion(name, address.secrets);
  const transport = new HttpTransport(address, discretion, options);
  if (!/\/chat\/completions\/?$/.test(address.url.pathname)) {
    if ([...address.settings.keys()].some((setting) => setting !== 'task'))
      throw onlyForChat(discretion, 'settings after #, other than task, are');
    return byProtocol(transport, discretion, options, address.settings.get('task') ?? undefined);
  }
  const settings = chatSettingsOf(discretion.name, address.settings, options);
  return new RemoteModel(discretion.name, new ChatEndpoint(transport, discretion, settings));
}

function byProtocol(
  transport: Transport,
  discretion: Discretion,
  options: RemoteOptions,
  named = 'classify',
): Model {
  const task = PROTOCOL_TASKS.find((known) => known === named);
  if (!task) throw new InputError(`${discretion.name}: the task must be one of ${PROTOCOL_TASKS.join(', ')}`);
  if (options.prompt ?? options.labels ?? options.servedModel)
    throw onlyForChat(discretion, '--prompt, --labels and --served-model are');
  return new RemoteModel(discretion.name, new ProtocolEndpoint(transport, discretion, task));
}

const onlyForChat = ({ name }: Discretion, what: string) =>
  new InputError(`${name}: ${what} for a chat endpoint, whose URL ends in /chat/completions`);
