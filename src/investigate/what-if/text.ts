import type { Colors } from 'picocolors/types.js';
import { plural } from '../../core/values.js';
import { objectKey } from '../../rbac/objects.js';
import { diffText, gainLines, safe, sectionLines } from '../answer/text.js';
import { describeGains, describeReach } from '../answer/words.js';
import type { PlannedChange, WhatIf } from './what-if.js';

export function whatIfText(result: WhatIf, colors: Colors, incomplete: boolean): string {
  const { changes, gained, lost, reach, compared_with } = result;
  const effects = sectionLines(
    [
      ['Gained', gainLines(gained)],
      ['Lost', gainLines(lost)],
      ['Reach', reach.map(describeReach)],
    ],
    colors,
    Infinity,
  );
  const baseline = compared_with === 'snapshot' ? 'the snapshot' : 'the default roles, without a snapshot';
  const count = colors.dim(`${plural(changes.length, 'object')} would change, compared with ${baseline}.`);
  const verdict = [verdictLine(result, colors, incomplete), ...effects].join('\n');
  return [...changes.map((change) => changeText(change, colors)), verdict, count].join('\n\n');
}

function changeText({ action, resource, file, line, diff, widens, unresolved }: PlannedChange, colors: Colors): string {
  const title = `${colors.bold(safe(`${action} ${objectKey(resource)}`))}  ${colors.dim(file ? safe(`${file}:${line}`) : '')}`;
  const sections = sectionLines(
    [
      ['Change', diffText(diff)],
      [
        'Widens',
        widens.map(({ role, capabilities }) => `${role} with ${capabilities.join(', ')}; no known subject gains by it`),
      ],
      ['Unresolved', unresolved ? [`${unresolved}; give --snapshot to decide`] : []],
    ],
    colors,
  );
  return [title.trimEnd(), ...sections].join('\n');
}

function verdictLine({ gained }: WhatIf, colors: Colors, incomplete: boolean): string {
  if (gained.length > 0) return `${colors.bold(colors.red('DANGEROUS'))}  ${safe(describeGains(gained, 'could'))}.`;
  if (incomplete) return `${colors.bold(colors.yellow('UNRESOLVED'))}  Not everything could be evaluated.`;
  return `${colors.green('safe')}  Nobody would gain a dangerous capability.`;
}
