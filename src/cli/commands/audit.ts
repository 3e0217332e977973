import type { AuditSummary } from '../../audit/audit.js';
import { counted } from '../../core/counted.js';
import { interruption } from '../interruption.js';
import { attackingCommand, count } from '../options.js';
import { note, percent, print, table } from '../output.js';
import { withProgress } from '../progress.js';

export const auditCommand = attackingCommand('audit')
  .description('attack many functions, and say how brittle the model is')
  .argument('<paths...>', 'files and folders')
  .option('--limit <n>', 'the most functions attacked, drawn by the seed', count)
  .option('--only-correct', 'attack only the functions whose name the model gets exactly right')
  .action(async (paths, options) => {
    const { audit } = await import('../../audit/audit.js');
    const summary = await withProgress((progress) =>
      audit(paths, {
        ...options,
        signal: interruption(),
        onProgress: ({ stage, done, total }) => progress.update(stage, done, total),
      }),
    );
    for (const message of summary.skipped) note(message);
    print(summary, options, describe);
  });

function describe(summary: AuditSummary): string[] {
  return table(
    [
      ['Read', `${counted(summary.functions, 'function')}, F1 ${percent(summary.cleanF1, 1)}`],
      [
        'Attacked',
        `${counted(summary.attacked, 'function')}, passing over ${summary.withoutSites} with nothing to edit`,
      ],
      [
        'Flipped',
        `${summary.flipped} (${percent(summary.flipRate, 1)}), with ${summary.editsPerFlip.toFixed(2)} edits each`,
      ],
      [
        'After the attack',
        `F1 ${percent(summary.f1, 1)}; ${percent(summary.asr, 1)} of the right words lost (ASR)`,
      ],
      [
        'Cost',
        `${counted(summary.queries, 'query', 'queries')} in ${summary.seconds.toFixed(1)} s on ${summary.device}`,
      ],
    ],
    false,
  );
}
