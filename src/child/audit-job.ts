import type { ModelOptions } from '../models/index.js';
import type { AuditNews, AuditParams, AuditReply } from '../protocol/surveys.js';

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
  const summary = await audit(paths, {
    ...settings,
    ...modelOptions,
    model: model.name,
    signal,
    onProgress: onNews,
    onResult: (result) => onNews({ result }),
  });
  const { functions, attacked, withoutSites, failed, warnings, skipped } = summary;
  return {
    facts: factsOf(summary),
    warnings,
    skipped,
    unattacked: functions - attacked - withoutSites - failed,
  };
}
