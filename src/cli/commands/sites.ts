import { Command } from '@commander-js/extra-typings';
import { colors } from '../colors.js';
import { groupBy } from '../../core/collections.js';
import { counted } from '../../core/counted.js';
import { KINDS } from '../../core/kinds.js';
import { readSource } from '../../core/read-source.js';
import type { Refusal, SiteListing } from '../../transforms/index.js';
import { functionOption, jsonOption, kindsOption, lineOption, unprovenOption } from '../options.js';
import { plain, print, table } from '../output.js';
import { noteSyntaxError } from '../syntax-errors.js';

export const sitesCommand = new Command('sites')
  .description('list what can be edited, and why the rest cannot')
  .argument('<file>', 'Python, Java, JavaScript or TypeScript')
  .addOption(functionOption)
  .addOption(lineOption)
  .addOption(kindsOption)
  .addOption(unprovenOption)
  .addOption(jsonOption)
  .action(async (path, options) => {
    const { listSites } = await import('../../transforms/index.js');
    const listing = await listSites(await readSource(path), options);
    noteSyntaxError(path, listing);
    print(listing, options, describe);
  });

function describe({ functions }: SiteListing): string[] {
  if (!functions.length) return ['No functions found.'];
  return functions.flatMap(({ name, line, sites, refused }) => [
    `${colors.bold(plain(name))}, line ${line}: ${counted(sites.length, 'site')}`,
    ...table(
      rows(sites, ({ proven }) => (proven ? '' : 'unproven')),
      false,
    ),
    ...describeRefusals(refused).map(colors.dim),
    '',
  ]);
}

function describeRefusals(refused: readonly Refusal[]): string[] {
  const isWhole = refused.length === KINDS.length && new Set(refused.map(({ reason }) => reason)).size === 1;
  if (isWhole) return [plain(`  refused: ${refused[0]!.reason}`)];
  return table(
    rows(refused, ({ reason }) => `refused: ${reason}`),
    false,
  );
}

/** One row for all the places that share a kind and a remark. */
function rows<Place extends { kind: string; line: number; name?: string }>(
  places: readonly Place[],
  remark: (place: Place) => string,
): string[][] {
  const groups = groupBy(places, (place) => `${place.kind} ${remark(place)}`);
  return Array.from(groups.values(), (group) => {
    const labels = [...new Set(group.map(({ name, line }) => name ?? line))];
    const prefix = group[0]!.name !== undefined ? '' : labels.length > 1 ? 'lines ' : 'line ';
    return [
      `  ${group[0]!.kind}`,
      [prefix + labels.join(', '), remark(group[0]!)].filter(Boolean).join('; '),
    ];
  });
}
