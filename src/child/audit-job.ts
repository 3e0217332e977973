import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import type { ModelOptions } from '../models/index.js';
import { publicName } from '../models/remote/names.js';
import type { AttackParams, AttackReply } from '../protocol/engine.js';
import type { AuditedFunction, AuditNews, AuditParams, AuditReply } from '../protocol/surveys.js';
import { findSubject } from './parses.js';
import { textChanges } from './text-changes.js';

/** An audit opens its own copies of the model, in threads. */
export async function runAudit(
  { paths, model, ...settings }: AuditParams,
  modelOptions: ModelOptions,
  signal: AbortSignal,
  onNews: (news: AuditNews) => void,
): Promise<AuditReply> {
  const [{ audit }, { factsOf }] = await Promise.all([
    import('../audit/audit.js'),
    import('../audit/describe.js'),
  ]);
  const digests = new Map<string, string | undefined>();
  const digestAt = (path: string) => {
    if (!digests.has(path)) digests.set(path, digestOfFile(path));
    return digests.get(path);
  };
  const summary = await audit(paths, {
    ...settings,
    ...modelOptions,
    model: model.name,
    signal,
    onProgress: onNews,
    onResult: (result) => onNews({ result: { ...result, digest: digestAt(result.file) } }),
  });
  const { functions, attacked, withoutSites, failed, warnings, skipped } = summary;
  return {
    facts: factsOf(summary),
    warnings,
    skipped,
    unattacked: functions - attacked - withoutSites - failed,
  };
}

/** The editor hides a byte order mark. */
const digestOf = (text: string) => hash('sha1', text.replace(/^\ufeff/, ''));

const digestOfFile = (path: string) => (existsSync(path) ? digestOf(readFileSync(path, 'utf8')) : undefined);

/** Edits are proved for one text of the file, and a field's rename reaches beyond the function that was kept. */
export async function recall({
  file,
  selector,
  model,
  audited,
}: AttackParams & { audited: AuditedFunction }): Promise<AttackReply | null> {
  const { digest, original, edited, edits } = audited;
  if (digest !== digestOf(file.text) || edits.some(({ kind }) => kind === 'rename-field')) return null;
  const { start, end } = (await findSubject(file, selector)).fn.span;
  if (file.text.slice(start, end) !== original) return null;
  const source = file.text.slice(0, start) + edited + file.text.slice(end);
  const { line, before, after, flipped, stopped, unseen, queries, seconds, device } = audited;
  const result = {
    ...{ function: audited.function, line, before, after, flipped, stopped, source, edits, unseen },
    ...{ queries, seconds, device, model: publicName(model.name) },
    method: device === 'external' ? 'black-box' : 'auto',
  };
  return { result, changes: textChanges(file.text, source) };
}
