import { defaultObjects } from '../../rbac/defaults.js';
import { diffObjects } from '../../rbac/diff.js';
import { applyEdits, type Edits, type Gain } from '../../rbac/gains.js';
import { isBinding, objectKey, roleKeyOf, type RbacObject } from '../../rbac/objects.js';
import { Rbac } from '../../rbac/rbac.js';
import { reachOf } from '../../rbac/reach.js';
import type { IamMapping, WriteEvent } from '../sources/events.js';
import type { Change, MissingEvidence } from './change.js';
import { controlPlaneTask, isDefaultAccess } from './control-plane.js';
import { diffMappings, iamGains } from './iam-gains.js';
import { MAX_GRANTORS } from './limits.js';
import * as missing from './missing.js';
import { removedBy } from './removals.js';
import type { Snapshot } from './snapshot.js';
import { Traces } from './traces.js';
import { UnknownObjects } from './unknown-objects.js';

/** Every cluster has these, so a snapshot without one is partial, and a binding to it is not harmless. */
const BUILT_IN_ROLES = ['cluster-admin', 'admin', 'edit', 'view'];

type Findings = Partial<Omit<Change, 'write'>>;

/** A cluster's access as the snapshot and the writes so far leave it, including what is not known of it. */
export class ClusterState {
  readonly rbac: Rbac;
  private readonly unknown = new UnknownObjects();
  private readonly traces = new Traces();
  private readonly hasSnapshot: boolean;
  private readonly snapshotVersion: number;
  private mappings?: IamMapping[];
  /** A write newer than the whole snapshot has been seen. */
  private pastSnapshot = false;
  private undoSteps: (() => void)[] = [];

  /** With no snapshot nothing is decided, and the default roles only show what a write may have granted. */
  constructor(snapshot: Snapshot | undefined) {
    this.hasSnapshot = snapshot !== undefined;
    this.rbac = new Rbac(snapshot?.objects ?? defaultObjects());
    this.mappings = snapshot?.mappings;
    this.snapshotVersion = (snapshot?.objects ?? []).reduce((newest, object) => Math.max(newest, versionOf(object)), 0);
    for (const name of BUILT_IN_ROLES)
      if (!this.rbac.get(`ClusterRole/${name}`)) this.unknown.set(`ClusterRole/${name}`, { kind: 'ClusterRole' });
  }

  snapshot(): Snapshot {
    return { objects: [...this.rbac.all()], mappings: this.mappings };
  }

  /** The objects that were written with no body in the log. `rbac` leaves them out. */
  unknownObjects(): string[] {
    return this.unknown.keys();
  }

  /** Takes the writes in the order in which the cluster stored them. */
  apply(write: WriteEvent): Change {
    return this.applyUndoably(write).change;
  }

  /** `undo` takes the write back, once every later one has been taken back. */
  applyUndoably(write: WriteEvent): { change: Change; undo: () => void } {
    const { mappings, pastSnapshot } = this;
    const steps = (this.undoSteps = [() => void Object.assign(this, { mappings, pastSnapshot })]);
    const nothing = { removed: [], diff: { added: [], removed: [] }, gained: [], lost: [], possible: [], missing: [] };
    const change = { write, ...nothing, ...this.findingsOf(write) };
    const shown = change.gained.length > 0 ? change.gained : change.possible;
    return {
      change: { ...change, grantors: this.grantorsOf(change.gained), reach: reachOf(this.rbac, shown) },
      undo: () => steps.toReversed().forEach((step) => step()),
    };
  }

  private findingsOf(write: WriteEvent): Findings {
    if (write.outcome !== 'applied' && write.outcome !== 'unknown') return this.tryOut(write);
    if (write.outcome === 'unknown' || write.bodies) return this.forget(write);
    const findings = this.store(write);
    return this.hasSnapshot ? findings : undecided(findings, missing.NO_SNAPSHOT);
  }

  private store(write: WriteEvent): Findings {
    if (write.target.kind === 'ConfigMap') return this.storeMappings(write);
    const { object } = write;
    if (!object) return this.remove(write);
    const findings = this.storeObject(write, object);
    if (this.traces.endedAround(object.uid, write)) this.put(objectKey(object), undefined);
    return findings;
  }

  /** What a write that was not stored would have done. */
  private tryOut({ object, mappings }: WriteEvent): Findings {
    if (mappings) return this.compareMappings(mappings, 'possible');
    if (!object) return {};
    const key = objectKey(object);
    const before = this.rbac.get(key);
    const { gained } = applyEdits(this.rbac, new Map([[key, object]]));
    this.rbac.set(key, before);
    return { before, diff: diffObjects(before, object), possible: gained };
  }

  /** The write happened, or may have, and the log does not show its result. */
  private forget(write: WriteEvent): Findings {
    const findings = { ...this.tryOut(write), missing: [missing.noContent(write)] };
    const { kind, namespace, name = `(unnamed ${write.auditId})` } = write.target;
    if (kind === 'ConfigMap') {
      this.mappings = undefined;
      return findings;
    }
    const deletes = write.verb === 'delete' || write.verb === 'deletecollection';
    const keys = deletes ? removedBy(write, this.rbac).map(objectKey) : [objectKey({ kind, namespace, name })];
    for (const key of keys) {
      const known = this.rbac.get(key);
      const role = known && isBinding(known) ? roleKeyOf(known) : undefined;
      this.put(key, undefined);
      this.undoSteps.push(this.unknown.set(key, { kind, namespace, role }));
    }
    return findings;
  }

  private remove(write: WriteEvent): Findings {
    if (this.traces.endedAround(write.deletedUid, write)) return {};
    if (write.deletedUid) this.undoSteps.push(this.traces.noteEnd(write.deletedUid, write));
    const objects = removedBy(write, this.rbac);
    const before = write.verb === 'deletecollection' ? undefined : objects[0];
    const removed = objects.map(objectKey).sort();
    const { lost } = this.edit(new Map(removed.map((key) => [key, undefined])));
    for (const name of write.collection?.names ?? (write.target.name ? [write.target.name] : []))
      this.undoSteps.push(this.unknown.set(objectKey({ ...write.target, name }), undefined));
    const controlPlane = controlPlaneTask(write, before, this.rbac);
    return { before, removed, lost, diff: diffObjects(before, undefined), controlPlane };
  }

  private storeObject(write: WriteEvent, object: RbacObject): Findings {
    const key = objectKey(object);
    const held = this.rbac.get(key);
    if (this.isInSnapshot(write, object, held)) return { missing: [missing.SNAPSHOT_TOO_NEW] };
    // The delete of the earlier object is not in the log, and what it gave must not count as held.
    const replaced = held !== undefined && isAnotherObject(write, held, object);
    if (replaced) this.discard(held, write);
    else if (held && isEcho(object, held)) return { before: held };
    const before = replaced ? undefined : held;
    const doubt = before || write.creates ? undefined : this.whyNoEarlierVersion(key);
    this.undoSteps.push(this.unknown.set(key, undefined));
    const { gained, lost } = this.edit(new Map([[key, object]]));
    const diff = diffObjects(before, object);
    const unknowns = diff.added.length > 0 ? this.unknown.affectedBy(object, this.rbac) : [];
    const controlPlane = this.taskOf(write, before, gained);
    const findings = { before, diff, gained, lost, controlPlane, missing: unknowns.map(missing.unknownObject) };
    this.pastSnapshot ||= versionOf(object) > this.snapshotVersion;
    // What the subjects seem to hold already may have been given to them after this write.
    const predates = !held && gained.length === 0 && !this.pastSnapshot && versionOf(object) > 0;
    if (predates) return undecided(findings, missing.SNAPSHOT_TOO_NEW);
    return doubt ? undecided(findings, doubt) : findings;
  }

  private discard(replaced: RbacObject, by: WriteEvent): void {
    this.put(objectKey(replaced), undefined);
    if (replaced.uid && replaced.uid !== by.object?.uid) this.undoSteps.push(this.traces.noteEnd(replaced.uid, by));
  }

  /** Someone can empty a default role, bind it and wait for a restart. What that gives is no restoration. */
  private taskOf(write: WriteEvent, before: RbacObject | undefined, gained: Gain[]): Change['controlPlane'] {
    const task = controlPlaneTask(write, before, this.rbac);
    const isRestored = (gain: Gain): boolean =>
      isDefaultAccess(gain) || this.traces.wasLost(gain) || this.isFromSnapshot(gain.binding, write);
    return task === 'bootstrap' && !gained.every(isRestored) ? undefined : task;
  }

  private isFromSnapshot(key: string, write: WriteEvent): boolean {
    const object = this.rbac.get(key);
    return object !== undefined && object !== write.object && versionOf(object) <= this.snapshotVersion;
  }

  private whyNoEarlierVersion(key: string): MissingEvidence {
    return this.unknown.has(key) ? missing.unknownObject(key) : missing.missedWrite(key);
  }

  /** Whether the snapshot already holds this write's result, or a later one. */
  private isInSnapshot(write: WriteEvent, object: RbacObject, held: RbacObject | undefined): boolean {
    const version = versionOf(object);
    if (!held || version === 0 || version > versionOf(held) || versionOf(held) > this.snapshotVersion) return false;
    if (version < versionOf(held) || write.verb === 'create') return true;
    const { added, removed } = diffObjects(held, object);
    if (added.length + removed.length > 0) return false;
    // A write that changes nothing is answered with the version that was there.
    return !this.pastSnapshot && !leftUnchanged(write);
  }

  private storeMappings(write: WriteEvent): Findings {
    const known = this.mappings !== undefined || write.verb === 'create' || write.removes;
    const findings = this.compareMappings(write.mappings ?? [], 'gained');
    const lost = iamGains(this.rbac, write.mappings ?? [], this.mappings ?? []);
    this.mappings = write.mappings ?? [];
    return known ? { ...findings, lost } : undecided(findings, missing.NO_AWS_AUTH);
  }

  private compareMappings(after: IamMapping[], as: 'gained' | 'possible'): Findings {
    const before = this.mappings ?? [];
    return { diff: diffMappings(before, after), [as]: iamGains(this.rbac, before, after) };
  }

  private edit(edits: Edits): ReturnType<typeof applyEdits> {
    for (const key of edits.keys()) this.remember(key);
    const effects = applyEdits(this.rbac, edits);
    // Only a ClusterRole's losses can come back with the defaults.
    if ([...edits.keys()].some((key) => key.startsWith('ClusterRole/')))
      this.undoSteps.push(this.traces.noteLosses(effects.lost));
    return effects;
  }

  private put(key: string, object: RbacObject | undefined): void {
    this.remember(key);
    this.rbac.set(key, object);
  }

  private remember(key: string): void {
    const earlier = this.rbac.get(key);
    this.undoSteps.push(() => this.rbac.set(key, earlier));
  }

  private grantorsOf(gains: readonly Gain[]): RbacObject[] {
    const keys = new Set(
      gains.flatMap(({ binding, role, aggregated_from }) => [binding, role, aggregated_from ?? role]),
    );
    return [...keys].slice(0, MAX_GRANTORS).flatMap((key) => this.rbac.get(key) ?? []);
  }
}

function undecided(findings: Findings, why: MissingEvidence): Findings {
  const possible = [...(findings.gained ?? []), ...(findings.possible ?? [])];
  return { ...findings, gained: [], possible, controlPlane: undefined, missing: [why] };
}

/** 0 when there is none. */
function versionOf({ resourceVersion }: RbacObject): number {
  return Number(resourceVersion) || 0;
}

function isAnotherObject({ verb }: WriteEvent, held: RbacObject, written: RbacObject): boolean {
  return verb === 'create' || (held.uid !== undefined && written.uid !== undefined && held.uid !== written.uid);
}

/** A write that changed nothing can be answered after a later one, with the version from before that. */
function isEcho(written: RbacObject, held: RbacObject): boolean {
  return versionOf(written) > 0 && versionOf(written) < versionOf(held);
}

function leftUnchanged({ modifiedAt, at }: WriteEvent): boolean {
  return modifiedAt !== undefined && modifiedAt.slice(0, 19) < at.slice(0, 19);
}
