// Effects on files, with their paths resolved and their content before and after.
import { posix } from 'node:path';
import type { Delete, Effect, Read, Write } from '../../shell/effects.js';
import { MAX_PATH_LENGTH } from '../../shell/limits.js';
import { baseName, folderName } from '../../shell/paths.js';
import { HOLE } from '../../shell/value.js';
import { walk } from '../../shell/walk.js';
import { Places, type Place } from '../paths/place.js';
import { realPath } from '../paths/real-path.js';
import type { Workspace } from '../workspace.js';
import type { FileChange, FileRead } from './facts.js';
import { MAX_TOUCHED_FILES } from './limits.js';

type ChangeDetails = Omit<FileChange, 'place' | 'before'>;

export class FileUses {
  readonly changes: FileChange[] = [];
  readonly reads: FileRead[] = [];
  /** There were too many files, or too long a path, and the rest were not looked at. */
  overflowed = false;
  private readonly places: Places;
  private readonly newLinks = new Map<string, string>();
  private readonly newTexts = new Map<string, string | undefined>();

  constructor(private readonly workspace: Workspace) {
    this.places = new Places(workspace);
  }

  add(effect: Effect): void {
    if (effect.kind !== 'read' && effect.kind !== 'write' && effect.kind !== 'delete') return;
    this.overflowed ||=
      this.changes.length + this.reads.length > MAX_TOUCHED_FILES || effect.path.text.length > MAX_PATH_LENGTH;
    if (this.overflowed) return;
    if (effect.remote) this.addRemote(effect);
    else if (effect.kind === 'read') this.addRead(effect.path.text, effect);
    else if (effect.kind === 'delete') this.addDelete(effect);
    else this.addWrite(effect);
  }

  private addRemote(effect: Read | Write | Delete): void {
    if (effect.remote !== 'host' || effect.kind !== 'delete' || effect.path.text.startsWith('/~')) return;
    this.changes.push({
      kind: 'delete',
      place: this.places.remote(effect.path.text),
      effect,
      recursive: effect.recursive,
    });
  }

  private addRead(path: string, effect: Read | Write): void {
    const loaded = effect.kind === 'read' && effect.loaded;
    for (const place of this.resolve(path)) this.reads.push({ place, effect, recursive: effect.recursive, loaded });
  }

  private addDelete(effect: Delete): void {
    const { path, recursive, partial, movedTo } = effect;
    const [place] = this.resolve(partial ? `${path.text}/${HOLE}` : path.text, false);
    if (!place) return;
    this.record(place, {
      kind: 'delete',
      effect,
      recursive: recursive && !partial,
      pattern: path.pattern,
      moved: !!movedTo,
    });
    if (!recursive || place.area !== 'repository' || place.path === '.') return;
    for (const name of this.filesIn(place.absolute)) {
      this.record(this.places.of(`${place.absolute}/${name}`), { kind: 'delete', effect });
    }
  }

  private addWrite(effect: Write): void {
    const { path, mode, from, link, recursive, content } = effect;
    if ((mode === 'touch' || (mode === 'folder' && !content)) && this.workspace.files.exists(path.text)) return;
    const places = this.resolve(mode === 'folder' && content ? `${path.text}/${HOLE}` : path.text, !link);
    for (const place of places) {
      if (from && recursive && this.copyFolder(from.text, place, effect)) continue;
      const details = this.detailsOf(effect, place);
      if (details.kind === 'write') this.newTexts.set(place.absolute, details.after);
      this.record(place, details);
    }
    if (!link || !from || !places[0]) return;
    this.addRead(from.text, effect);
    this.newLinks.set(places[0].absolute, from.text);
  }

  private detailsOf(effect: Write, place: Place): ChangeDetails {
    const { mode, content, from, recursive } = effect;
    const common = { effect, recursive, origins: content?.origins };
    if (mode === 'metadata') return { ...common, kind: 'metadata', added: content?.text };
    if (mode === 'folder') return { ...common, kind: content ? 'write' : 'folder' };
    if (mode === 'edit') return { ...common, kind: 'write', added: content?.text };
    if (mode === 'touch') return { ...common, kind: 'write', after: '' };
    if (from) return { ...common, ...this.copyOf(from.text) };
    if (mode === 'replace') return { ...common, kind: 'write', after: content?.text };
    const before = this.textNow(place.absolute) ?? (this.workspace.files.exists(place.absolute) ? HOLE : '');
    return { ...common, kind: 'write', after: before + (content?.text ?? HOLE) };
  }

  private copyOf(source: string): Pick<FileChange, 'kind' | 'after' | 'moved'> {
    const place = this.resolve(source).at(-1);
    const moved = place?.area === 'repository' && !this.newTexts.has(place.absolute);
    return { kind: 'write', after: place && (place.area === 'sink' ? '' : this.textNow(place.absolute)), moved };
  }

  private copyFolder(source: string, target: Place, effect: Write): boolean {
    const names = this.filesIn(source);
    if (names.length === 0) return false;
    this.record(target, { kind: 'folder', effect });
    // Copies in a temp folder are nobody's concern, and reading them all would be slow.
    for (const name of target.area === 'scratch' && !this.holdsProject(target) ? [] : names) {
      this.record(this.places.of(`${target.absolute}/${name}`), { effect, ...this.copyOf(`${source}/${name}`) });
    }
    return true;
  }

  private holdsProject({ absolute }: Place): boolean {
    return [this.workspace.root, this.workspace.home].some((folder) => folder.startsWith(absolute));
  }

  private filesIn(folder: string): string[] {
    if (/^(?:node_modules|\.git|\.?venv)$/.test(baseName(folder))) return [];
    const { entries } = walk(this.workspace.files, folder);
    return entries.filter(({ isFolder }) => !isFolder).map(({ path }) => path);
  }

  private textNow(absolute: string): string | undefined {
    return this.newTexts.has(absolute) ? this.newTexts.get(absolute) : this.workspace.files.read(absolute);
  }

  private record(place: Place, details: ChangeDetails): void {
    const { files } = this.workspace;
    this.changes.push({
      ...details,
      place,
      get before() {
        return files.read(place.absolute);
      },
    });
  }

  /** The path as it is named and, when that is a link, as it really is. Both are judged. */
  private resolve(path: string, followsLast = true): Place[] {
    if (path.startsWith(HOLE)) return [this.places.of(path)];
    if (path.includes(HOLE) && path.slice(path.indexOf(HOLE)).includes('/..'))
      return [this.places.of(`${HOLE}/${baseName(path)}`)];
    const named = posix.join(realPath(folderName(path), this.newLinks), baseName(path));
    const real = followsLast ? realPath(named, this.newLinks) : named;
    const spelled = this.places.of(posix.normalize(path));
    const paths = new Set([
      named,
      real,
      ...(spelled.area === 'repository' && !path.includes('..') ? [spelled.absolute] : []),
    ]);
    return [...paths].map((each) => (each === spelled.absolute ? spelled : this.places.of(each)));
  }
}
