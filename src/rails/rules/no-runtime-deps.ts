import { ancestors } from '../../core/folders.js';
import { ofKind, type Install } from '../../shell/effects.js';
import { isWithin } from '../../shell/paths.js';
import { HOLE } from '../../shell/value.js';
import { editsOf, type Facts, type FileChange } from '../engine/facts.js';
import { manifestKind, packageName, type Dependency, type ManifestKind } from '../manifests/kinds.js';
import { defineRule, type Finding } from './rule.js';

const messages = {
  runtime: {
    why: 'A new dependency is code that ships with the product, so a person chooses it.',
    fix: 'Use what the project already has, or tell the user which package you need and why.',
  },
  devOnly: {
    why: "This dependency is dev-only, but it still runs on developers' machines and in CI, so a person chooses it.",
    fix: 'Use what the project already has, or tell the user which package you need and why.',
  },
  unreadable: {
    why: 'What this manifest would hold afterwards cannot be worked out, so it may gain a dependency.',
    fix: 'Spell the change out as an exact edit that leaves the file valid.',
  },
};

/** Of one manifest. With more, it also counts as unread. */
const MAX_LISTED = 2000;

/** The installer's own tools. */
const BOOTSTRAP = /^(?:pip|setuptools|wheel)$/;

export const noRuntimeDeps = defineRule({
  id: 'no-runtime-deps',
  level: 'hard',
  summary: 'Adding a dependency, by a package manager or by changing a manifest at any depth',
  letsThrough:
    'Installing what is declared, new versions of it, queries, removals, other fields of a manifest, and tools installed outside the project.',
  messages,
  async *check(facts) {
    for (const install of ofKind(facts.effects, 'install').filter((each) => addsToProject(each, facts))) {
      const name = packageName(install.ecosystem, install.name.text);
      if (await isDeclared(name, install, facts)) continue;
      yield {
        message: install.scope === 'dev' ? 'devOnly' : 'runtime',
        effect: install,
        detail: name,
        target: `dependency:${name}`,
      };
    }
    for (const file of editsOf(facts)) {
      const kind = file.kind === 'write' && file.added !== '' ? manifestKind(file.place.key) : undefined;
      if (kind && !isMoveOfManifest(file)) yield* judgeManifest(kind, file);
    }
  },
});

function addsToProject({ scope, ecosystem, name, cwd, remote }: Install, { machine }: Facts): boolean {
  // Python has no manifest that pip keeps: what is installed is there to be imported.
  if (scope === 'environment')
    return ecosystem === 'python' && !remote && !BOOTSTRAP.test(packageName(ecosystem, name.text));
  const isThrowaway =
    machine &&
    cwd.startsWith('/tmp/') &&
    !isWithin(cwd, machine.workspace.root) &&
    !machine.workspace.files.exists(`${cwd}/.git`);
  return scope !== 'global' && !isThrowaway;
}

function isMoveOfManifest({ moved, effect, before }: FileChange): boolean {
  return moved === true && before === undefined && (effect?.by === 'mv' || effect?.by === 'git');
}

async function isDeclared(name: string, install: Install, { machine }: Facts): Promise<boolean> {
  if (!machine) return false;
  const { files, root } = machine.workspace;
  for (const folder of [...ancestors(install.cwd)].filter((each) => isWithin(each, root))) {
    const manifests = (files.list(folder) ?? []).flatMap((file) => {
      const kind = manifestKind(`/${file.toLowerCase()}`);
      return kind?.ecosystem === install.ecosystem ? [{ kind, text: files.read(`${folder}/${file}`) ?? '' }] : [];
    });
    if (manifests.length === 0) continue;
    // Most new names are not in the text at all, and then no parser is loaded.
    const stem = name.split(/[-_./]/, 1).join('');
    if (!manifests.some(({ text }) => text.toLowerCase().includes(stem))) return false;
    const { readDependencies } = await import('../manifests/manifests.lazy.js');
    return manifests
      .flatMap(({ kind, text }) => readDependencies(kind, text) ?? [])
      .some((known) => covers(known, name, install));
  }
  return false;
}

function covers(known: Dependency, name: string, { ecosystem, scope }: Install): boolean {
  const isSame = known.name === name || (ecosystem === 'go' && name.startsWith(`${known.name}/`));
  return isSame && (!known.dev || scope !== 'runtime');
}

async function* judgeManifest(kind: ManifestKind, file: FileChange): AsyncGenerator<Finding<keyof typeof messages>> {
  const { addedDependencies } = await import('../manifests/manifests.lazy.js');
  const isKnown = file.after !== undefined && !file.after.includes(HOLE);
  const added = isKnown ? addedDependencies(kind, file.before, file.after ?? '') : undefined;
  if (!added || added.length > MAX_LISTED)
    yield { message: 'unreadable', file, unresolved: true, sparesBuildOutput: true };
  for (const { name, dev, line } of added?.slice(0, MAX_LISTED) ?? []) {
    yield {
      message: dev ? 'devOnly' : 'runtime',
      file,
      line,
      detail: name,
      target: `dependency:${name}`,
      sparesBuildOutput: true,
    };
  }
}
