import { posix } from 'node:path';
import { foldersAbove } from '../../core/folders.js';
import type { GrantFinding, ManifestChange } from '../../investigate/rbac-grants.lazy.js';
import { Allowance } from './allowance.js';
import type { Diff } from './diff.js';
import { finding, type Finding } from './finding.js';
import { MAX_RBAC_DOCUMENTS, RBAC_MANIFESTS } from './limits.js';

const MANIFEST = /\.(?:ya?ml|json)$/i;
// Only a first sieve, so that most changes never load the evaluator. An escape can spell any word.
const MAY_HOLD_ACCESS = /rbac\.authorization|aws-auth|Role|\\[xuU\n]/;
const KUSTOMIZATION = /(?:^|\/)kustomization(?:\.ya?ml)?$/i;

export async function rbacFindings(diff: Diff): Promise<Finding[]> {
  const charts = changedCharts(diff);
  const isTemplate = (path: string): boolean =>
    charts.some((chart) => path.startsWith(posix.join(chart, 'templates/')));
  const isRendered = ({ path, before, after }: ManifestChange): boolean =>
    !isTemplate(path) || !`${before}${after}`.includes('{{');
  const changed = diff.files.filter(
    ({ path, before = '', after = '' }) =>
      MANIFEST.test(path) && [before, after].some((text) => text.includes('kind') && MAY_HOLD_ACCESS.test(text)),
  );
  const unrendered = [
    ...charts.map((chart) => notRendered(posix.join(chart, 'Chart.yaml'), 'Helm chart', 'helm template')),
    ...diff.files
      .filter(({ path, after }) => after && KUSTOMIZATION.test(path))
      .map(({ path }) => notRendered(path, 'kustomization', 'kubectl kustomize')),
  ];
  const { admitted, unread } = withinLimits(changed.filter(isRendered));
  return [...(await grantsOf(admitted, diff)), ...unread, ...unrendered];
}

function withinLimits(changed: readonly ManifestChange[]): { admitted: ManifestChange[]; unread: Finding[] } {
  const allowance = new Allowance(RBAC_MANIFESTS);
  const why = `What it grants was not evaluated: ${allowance.refusal}, and ${MAX_RBAC_DOCUMENTS} documents.`;
  const admitted: ManifestChange[] = [];
  const unread: Finding[] = [];
  let documentsLeft = MAX_RBAC_DOCUMENTS;
  for (const manifest of changed) {
    const documents = documentsIn(manifest.before) + documentsIn(manifest.after);
    if (documents <= documentsLeft && allowance.admits(manifest.before, manifest.after)) {
      documentsLeft -= documents;
      admitted.push(manifest);
    } else unread.push(finding('unread-change', { file: manifest.path, why }));
  }
  return { admitted, unread };
}

function documentsIn(text: string | undefined): number {
  return text?.split('\n---', MAX_RBAC_DOCUMENTS + 1).length ?? 0;
}

async function grantsOf(changed: readonly ManifestChange[], diff: Diff): Promise<Finding[]> {
  if (changed.length === 0) return [];
  const { manifestGrants } = await import('../../investigate/rbac-grants.lazy.js');
  return manifestGrants([...changed, ...unchangedManifests(diff)]).map(toFinding);
}

function changedCharts(diff: Diff): string[] {
  const touched = new Set(diff.files.flatMap(({ path }) => foldersAbove(path)));
  const tree = diff.tree(diff.comparison.to);
  return [...touched].filter((folder) => tree.has(posix.join(folder, 'Chart.yaml')));
}

function notRendered(file: string, what: string, command: string): Finding {
  const fix = `Pipe \`${command}\` to \`bollard what-if -\`.`;
  return finding('not-evaluated', {
    level: 'note',
    file,
    why: `This ${what} changed, and the access that it grants was not evaluated.`,
    fix,
  });
}

/** A new binding may name a role that another file has long defined. */
function unchangedManifests(diff: Diff): ManifestChange[] {
  const changed = new Set(diff.files.map(({ path }) => path));
  const entries = [...diff.tree(diff.comparison.to).values()].filter(
    ({ path }) => MANIFEST.test(path) && !changed.has(path),
  );
  const mentions = diff.repository.filesWith('rbac.authorization', diff.comparison.to);
  const relevant = entries.filter(({ path }) => mentions.has(path));
  diff.repository.load(relevant);
  const project = diff.project();
  return relevant.map(({ path }) => {
    const text = project.read(path);
    return { path, before: text, after: text };
  });
}

function toFinding({ kind, file, line, message: why }: GrantFinding): Finding {
  if (kind === 'not-evaluated') return finding('not-evaluated', { level: 'note', file, line, why });
  if (kind === 'widens') return finding('dangerous-rbac', { level: 'note', file, line, why });
  // What a manifest grants depends on other files too, so a decision is tied to the grant.
  return finding(kind === 'grants' ? 'dangerous-rbac' : 'unread-change', { file, line, why, detail: why });
}
