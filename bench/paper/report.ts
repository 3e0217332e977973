import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { figure4 } from './figure.js';
import { PUBLISHED } from './published.js';
import { resultsOf } from './results.js';
import { ablationTable, attackTable, falsePositiveTable, findingsTable } from './tables.js';

export async function writeReport(out: string): Promise<void> {
  const python = resultsOf(out, 'python');
  const java = resultsOf(out, 'java');
  const summarizer = resultsOf(out, 'summarizer');
  const sections = {
    Findings: findingsTable({
      Python: { results: python, paper: PUBLISHED.python },
      Java: { results: java, paper: PUBLISHED.java },
      '`summarizer`': { results: summarizer },
    }),
    'Table 1: Python': attackTable(python, PUBLISHED.python),
    'Table 4: Java': attackTable(java, PUBLISHED.java),
    'Table 1 on `summarizer`': attackTable(summarizer),
    'Table 5: false positives': falsePositiveTable(resultsOf(out, 'misnamed')),
    'Table 6: prints and names': ablationTable(python, resultsOf(out, 'masked')),
  };
  const text = Object.entries(sections).map(([title, body]) => `## ${title}\n\n${body}\n`);
  await writeFile(join(out, 'tables.md'), text.join('\n'));
  await writeFile(join(out, 'figure-4.svg'), figure4(python));
  console.log(`Wrote tables.md and figure-4.svg in ${out}`);
}
