// From what the user typed to the things that get a verdict.
import { realpathSync, statSync } from 'node:fs';
import { join, posix, resolve, sep } from 'node:path';
import { BollardError, toBollardError } from '../../core/errors.js';
import { readBytes, readStream } from '../../core/read-file.js';
import { LIMITS } from '../limits.js';
import { childrenOf, isFolder } from './disk.js';
import { fileEntry, SKIPPED_FOLDERS, type Entries } from './entry.js';
import type { Remote } from './git.js';
import { archiveFormatOf, type ArchiveFormat } from './signatures.js';
import { loneFileRoot, PLUGIN_MANIFEST, rootOf, targetsAmong, type Root, type Target } from './target.js';

const ARCHIVE_NAME = /\.(?:zip|skill|plugin|tgz|tar|gz)$/i;

/** Collects targets from any number of inputs. A bad input becomes a problem, and the others go on. */
export class Discovery {
  readonly targets: Target[] = [];
  readonly problems: BollardError[] = [];
  private readonly seen = new Set<string>();
  private readonly disposers: (() => void)[] = [];
  private found = 0;

  /** A file, a folder, an archive, a git URL, or `-` for stdin. */
  async add(input: string): Promise<void> {
    await this.expectSkills(input, async () => {
      if (input === '-') return this.addStdin();
      const remote = input.includes(':') ? (await import('./git.js')).parseRemote(input) : undefined;
      if (remote) return this.addTargets(targetsAmong(await this.fetch(remote), input));
      return statSync(input).isDirectory() ? this.addTree(input) : this.addFile(input);
    });
  }

  /** A plugin that a marketplace lists. False if it could not be fetched. */
  async addPlugin(remote: Remote): Promise<boolean> {
    const label = remote.folder ? `${remote.url}/${remote.folder}` : remote.url;
    const known = this.problems.length;
    await this.expectSkills(label, async () => {
      const entries = await this.fetch(remote);
      // A client loads a listed plugin's hooks and commands whether or not it has a manifest.
      if (!entries.has(PLUGIN_MANIFEST)) entries.set(PLUGIN_MANIFEST, fileEntry(Buffer.from('{}')));
      this.addTargets(targetsAmong(entries, label).filter(({ kind }) => kind !== 'marketplace'));
    });
    return this.problems.length === known;
  }

  /** A folder that may hold no skills at all. */
  addTree(root: string): void {
    const links: string[] = [];
    this.walk(root, 0, links);
    // Links go last, so that a skill which is also here under its real path is reported under that.
    for (const link of links) if (this.isNew(link, 'link')) this.walk(link, LIMITS.folderDepth / 2, links);
  }

  /** Removes the copies of remote repositories. */
  dispose(): void {
    for (const dispose of this.disposers.splice(0)) dispose();
  }

  private async expectSkills(input: string, search: () => Promise<void>): Promise<void> {
    const before = this.found + this.problems.length;
    try {
      await search();
      if (this.found + this.problems.length > before) return;
      throw new BollardError('no skill here: nothing in it is named SKILL.md', {
        file: input,
        advice: 'Name a SKILL.md, its folder, a folder of skills, a plugin, an archive or a git URL.',
      });
    } catch (error) {
      this.problems.push(toBollardError(error, input));
    }
  }

  private walk(folder: string, depth: number, links: string[]): void {
    try {
      if (depth > LIMITS.folderDepth) throw tooDeep(folder);
      const children = childrenOf(folder);
      for (const child of children) {
        if (child.isDirectory()) continue;
        const path = join(folder, child.name);
        const root = rootOnDisk(path);
        if (root) this.addRoot(root);
        else if (child.isSymbolicLink()) links.push(...this.linkedSkills(path));
      }
      for (const child of children) {
        if (child.isDirectory() && !SKIPPED_FOLDERS.has(child.name))
          this.walk(join(folder, child.name), depth + 1, links);
      }
    } catch (error) {
      this.problems.push(toBollardError(error, folder));
    }
  }

  // A link could lead to the whole disk, so it is followed only as far as an agent would follow it.
  private linkedSkills(link: string): string[] {
    try {
      if (!statSync(link, { throwIfNoEntry: false })?.isDirectory()) return [];
      const isSkill = (folder: string): boolean => childrenOf(folder).some(({ name }) => /^skill\.md$/i.test(name));
      if (isSkill(link)) return [link];
      if (!link.endsWith(`${sep}skills`)) return [];
      const inside = childrenOf(link).map(({ name }) => join(link, name));
      return inside.filter((folder) => isFolder(folder) && isSkill(folder));
    } catch (error) {
      this.problems.push(toBollardError(error, link));
      return [];
    }
  }

  private async addFile(path: string): Promise<void> {
    const root = rootOnDisk(path);
    if (root) return this.addRoot(root);
    if (/\.(?:md|mdc|markdown|txt)$/i.test(path)) return this.addRoot(loneFileRoot(slashed(path)));
    const bytes = readBytes(path, LIMITS.fileBytes);
    const format = archiveFormatOf(bytes) ?? (ARCHIVE_NAME.test(path) ? 'zip' : undefined);
    if (format) await this.addArchive(bytes, format, path);
  }

  private async addStdin(): Promise<void> {
    const bytes = await readStream(process.stdin, 'stdin', LIMITS.fileBytes);
    const format = archiveFormatOf(bytes);
    if (format) return this.addArchive(bytes, format, 'stdin');
    this.addTargets(targetsAmong(new Map([['SKILL.md', fileEntry(bytes)]]), 'stdin'));
  }

  private async addArchive(bytes: Uint8Array, format: ArchiveFormat, label: string): Promise<void> {
    const { openArchive } = await import('./archive.js');
    const { entries, flaws } = await openArchive(bytes, format, label);
    const targets = targetsAmong(entries, label);
    if (targets.length === 0 && flaws[0])
      throw new BollardError(flaws[0], { file: label, advice: 'Do not unpack it.' });
    this.addTargets(targets.map((target) => ({ ...target, flaws })));
  }

  private async fetch(remote: Remote): Promise<Entries> {
    const { fetchRemote } = await import('./git.js');
    const { entries, dispose } = fetchRemote(remote);
    this.disposers.push(dispose);
    return entries;
  }

  private addTargets(targets: Target[]): void {
    this.found += targets.length;
    for (const target of targets) this.targets.push(target);
  }

  private addRoot({ folder, ...root }: Root): void {
    this.found++;
    if (this.isNew(folder, root.mainFile)) this.targets.push({ ...root, path: folder, source: resolve(folder) });
  }

  private isNew(folder: string, role: string): boolean {
    const key = `${realpathSync.native(folder)}\0${role}`;
    return !this.seen.has(key) && Boolean(this.seen.add(key));
  }
}

function rootOnDisk(path: string): Root | undefined {
  if (!/\.(?:md|json)$/i.test(path)) return undefined;
  // By the whole path, because the user may stand inside `.claude` or `.claude-plugin`.
  const root = rootOf(slashed(resolve(path)));
  const climb = root?.mainFile.replace(/[^/]+/g, '..');
  return root && { ...root, folder: posix.join(slashed(path), climb ?? '') };
}

function slashed(path: string): string {
  return path.split(sep).join('/');
}

function tooDeep(folder: string): BollardError {
  return new BollardError(`nested deeper than the limit of ${LIMITS.folderDepth} folders`, {
    file: folder,
    advice: 'It was not searched. Name the deeper folder itself.',
  });
}
