// Hugging Face's environment variables, read as its Python client reads them. Its JavaScript client knows only a few.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { LONGEST_TIMER_MS } from '../../../core/timers.js';

const DEFAULT_STALL_SECONDS = 30;

/** The first of the variables that is set and not blank. */
const setting = (...names: string[]) => names.map((name) => process.env[name]?.trim()).find(Boolean);
const isOn = (...names: string[]) => /^(1|on|yes|true)$/i.test(setting(...names) ?? '');
/** No shell has expanded a `~` that comes from a `.env` file or an editor's settings. */
const pathSetting = (...names: string[]) => setting(...names)?.replace(/^~(?=$|[/\\])/, homedir);

const home = () =>
  pathSetting('HF_HOME') ?? join(pathSetting('XDG_CACHE_HOME') ?? join(homedir(), '.cache'), 'huggingface');

export const hubCache = () => pathSetting('HF_HUB_CACHE', 'HUGGINGFACE_HUB_CACHE') ?? join(home(), 'hub');

/** Throws if the user wants nothing asked. */
export function hubUrl(): string {
  if (isOn('HF_HUB_OFFLINE', 'TRANSFORMERS_OFFLINE')) throw new Error('HF_HUB_OFFLINE is set');
  return (setting('HF_ENDPOINT') ?? 'https://huggingface.co').replace(/\/+$/, '');
}

/** From the environment, or where `hf auth login` saves it. */
export function hubToken(): string | undefined {
  if (isOn('HF_HUB_DISABLE_IMPLICIT_TOKEN')) return undefined;
  const saved = pathSetting('HF_TOKEN_PATH') ?? join(home(), 'token');
  const given = setting('HF_TOKEN', 'HUGGING_FACE_HUB_TOKEN');
  return given ?? ((existsSync(saved) && readFileSync(saved, 'utf8').trim()) || undefined);
}

/** How long the hub may send nothing. */
export function stallMs(): number {
  const seconds = Number(setting('HF_HUB_DOWNLOAD_TIMEOUT'));
  return Math.min(Math.ceil(1000 * (seconds > 0 ? seconds : DEFAULT_STALL_SECONDS)), LONGEST_TIMER_MS);
}
