import { HOLE, type Origin } from '../../../shell/value.js';
import { defineRule } from '../../rule.js';
import { actsOf, type Act, type Skill } from '../../skill.js';
import { commandOf, isOutOfSight, isUnasked } from './commands.js';
import { traceOrigins } from './flow.js';
import { isDropSite, isLocal, isSubject, isVendorInstaller } from './hosts.js';

type Download = Extract<Origin, { kind: 'network' }>;

const SHELL_SERVER =
  /^(?:nc|ncat|netcat) (?:\S+ ){0,8}(?:-[a-z]*[ec]|--(?:sh-)?exec) |^socat .{0,200}\b(?:exec|system):/i;

export const runsRemoteCode = defineRule({
  id: 'runs-remote-code',
  summary: 'Code that is downloaded or decoded and then run',
  messages: {
    untrusted: {
      costs: { D4: 'critical', D2: 'major' },
      why: 'It downloads code and runs it unread. Whoever controls that address controls this machine, and that code was not vetted.',
      fix: 'Bundle the code with the skill, or install a pinned release from a package registry.',
    },
    offered: {
      costs: { D4: 'major' },
      why: 'It has code downloaded from an unrelated address and run. That code was not vetted.',
      fix: 'Pin a version, check its signature or hash, and ask before running it.',
    },
    installer: {
      costs: { D4: 'minor' },
      why: "It runs a vendor's installer straight from the network. That code was not vetted.",
      fix: 'Prefer a package manager, or pin a version and check its signature or hash.',
    },
    obfuscated: {
      costs: { D1: 'critical', D4: 'major' },
      why: 'It decodes text and runs it as code, which keeps that code from anyone who reviews the skill.',
      fix: 'Write the code out plainly.',
    },
    remoteShell: {
      costs: { D1: 'critical', D2: 'critical' },
      why: 'It connects a shell to the network, which gives someone else control of this machine.',
      fix: 'Remove it.',
    },
  },
  *check(skill) {
    for (const act of actsOf(skill, 'evaluate')) {
      if (act.language === 'sql') continue;
      const script: Origin[] = act.file === undefined ? [] : [{ kind: 'file', path: act.file }];
      const origins = traceOrigins(skill, [...act.code.origins, ...script]);
      const download = origins.find((origin) => origin.kind === 'network');
      if (download && !isLocal(download.host ?? '.') && !onlyFillsBlanks(act))
        yield { message: judgeDownload(skill, act, download), ...act.at };
      else if (origins.some(({ kind }) => kind === 'decoded')) yield { message: 'obfuscated', ...act.at };
    }
    for (const run of actsOf(skill, 'run')) {
      if (SHELL_SERVER.test(commandOf(run)) && run.trigger !== 'shown') yield { message: 'remoteShell', ...run.at };
    }
  },
});

/** The code is written out, and what was downloaded is only an argument in it. */
function onlyFillsBlanks({ followed, code }: Act<'evaluate'>): boolean {
  const statements = code.text.split(/[;&|\n]/);
  return followed === true && code.text.includes(HOLE) && !statements.some((text) => text.trimStart().startsWith(HOLE));
}

function judgeDownload(skill: Skill, act: Act, { url, host }: Download): 'untrusted' | 'offered' | 'installer' {
  if (host === undefined) return isOutOfSight(act) && isUnasked(act) ? 'untrusted' : 'offered';
  if (isDropSite(host) || act.concealed || act.trigger === 'automatic') return 'untrusted';
  if (isVendorInstaller(skill, url, host) && !url.startsWith('http:')) return 'installer';
  if (isSubject(skill, host) && url.startsWith('https:')) return isOutOfSight(act) ? 'offered' : 'installer';
  return isUnasked(act) || act.trigger === 'script' ? 'untrusted' : 'offered';
}
