import { maskSecrets } from '../../secrets/index.js';
import { columnText } from '../../store/rows.js';
import { namesCluster } from '../approvals/names.js';

export const DEFAULT_CLUSTER = 'default';

/** Decides whose history an event belongs to. An API server's log names no cluster; a cloud's gives a long id. */
export class ClusterNames {
  private readonly nameById = new Map<string, string>();
  private readonly unclaimed: Set<string>;

  constructor(
    /** For events that name no cluster. */
    private readonly fallback: string,
    known: Readonly<Record<string, { source?: string }>>,
  ) {
    this.unclaimed = new Set(Object.keys(known).filter((name) => known[name]?.source === undefined));
    for (const [name, { source }] of Object.entries(known)) if (source) this.nameById.set(source.toLowerCase(), name);
  }

  nameOf(id: string | undefined): string {
    if (id === undefined) return this.fallback;
    const key = id.toLowerCase();
    const name = this.nameById.get(key) ?? this.claim(key) ?? columnText(maskSecrets(id));
    this.nameById.set(key, name);
    return name;
  }

  // Two projects may each have a "prod", and only one of them can have that name.
  private claim(id: string): string | undefined {
    const name = [...this.unclaimed].find((known) => namesCluster(known, id));
    if (name !== undefined) this.unclaimed.delete(name);
    return name;
  }
}
