import { type SecretStorage, window } from 'vscode';
import { InputError } from '../../core/errors.js';
import { orCancel } from '../outcome.js';
import { activeUri, setting } from '../settings.js';
import { withoutLinks } from '../wording.js';

/** The path counts, since a gateway may serve many people's models from one host. */
function addressOf(name: string): string | undefined {
  const url = /^https?:\/\//i.test(name) && URL.canParse(name) ? new URL(name) : undefined;
  return url && url.origin + url.pathname.replace(/\/$/, '');
}

/** API keys in the editor's secret store, each under the one address that it may be sent to. */
export class Keys {
  constructor(private readonly secrets: SecretStorage) {}

  async keyFor(model: string): Promise<string | undefined> {
    const address = addressOf(model);
    return address && this.secrets.get(address);
  }

  async set(): Promise<void> {
    const address = await askAddress('Set API Key (1/2)');
    const key = await window.showInputBox({
      title: 'Set API Key (2/2)',
      prompt: withoutLinks(`It is kept in the editor’s secret store, and sent only to ${address}`),
      password: true,
      ignoreFocusOut: true,
      validateInput: (text) => (text.trim() ? undefined : 'Paste the key.'),
    });
    await this.secrets.store(address, orCancel(key).trim());
    void window.showInformationMessage(withoutLinks(`Stored the key for ${address}`));
  }

  async clear(): Promise<void> {
    const address = await askAddress('Clear API Key');
    if ((await this.secrets.get(address)) === undefined)
      throw new InputError(`${address}: has no stored key`);
    await this.secrets.delete(address);
    void window.showInformationMessage(withoutLinks(`Cleared the key for ${address}`));
  }
}

async function askAddress(title: string): Promise<string> {
  const typed = await window.showInputBox({
    title,
    prompt: 'The address of the model that the key is for',
    value: addressOf(setting('model', activeUri())),
    placeHolder: 'https://api.openai.com/v1/chat/completions',
    ignoreFocusOut: true,
    validateInput: (text) => (addressOf(text.trim()) ? undefined : 'Give an http or https URL.'),
  });
  return addressOf(orCancel(typed).trim())!;
}
