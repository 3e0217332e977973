// The module that an editor loads into its extension host: code-server and desktop VS Code alike.
import { runMocha } from '../harness/mocha.js';
import { describeApply } from './apply.js';
import { describeBadInput } from './bad-input.js';
import { describeCommands } from './commands.js';
import { describeDocuments } from './documents.js';
import { resetEditor } from './editor.js';
import { describeFaults } from './faults.js';
import { describeFindings } from './findings.js';
import { describeGlances } from './glances.js';
import { describeOwnModels } from './own-models.js';

/** Set when the suite is bundled. */
declare const GREP: string;

export async function run(): Promise<void> {
  const failures = await runMocha(GREP, () => {
    afterEach(resetEditor);
    describeFindings();
    describeCommands();
    describeGlances();
    describeOwnModels();
    describeApply();
    describeDocuments();
    describeBadInput();
    describeFaults();
  });
  if (failures > 0) throw new Error(`${failures} extension-host tests failed`);
}
