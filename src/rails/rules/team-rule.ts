import { matchesWildcard } from '../../shell/wildcard.js';
import { matchesCommand } from '../engine/command-patterns.js';
import { runsOf } from '../engine/facts.js';
import { matchesAny } from '../paths/globs.js';
import type { TeamRule } from '../policy/policy.js';
import { defineRule, type Rule } from './rule.js';

export function teamRule({ id, level, why, fix, commands, paths, tools }: TeamRule): Rule {
  return defineRule<'command' | 'path' | 'tool'>({
    id,
    level,
    summary: why,
    messages: { command: { why, fix }, path: { why, fix }, tool: { why, fix } },
    *check(facts) {
      for (const run of runsOf(facts)) {
        const pattern = commands.find((each) => matchesCommand(each, run));
        if (pattern) yield { message: 'command', effect: run, target: `${id}:${pattern}` };
      }
      for (const file of facts.changes) {
        if (file.kind !== 'folder' && file.place.area !== 'sink' && matchesAny(paths, file.place))
          yield { message: 'path', file };
      }
      const tool = facts.tool?.toLowerCase();
      if (tool && tools.some((pattern) => matchesWildcard(pattern.toLowerCase(), tool))) yield { message: 'tool' };
    },
  });
}
